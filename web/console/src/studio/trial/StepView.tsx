import { IconBolt, IconClock, IconCornerDownRight, IconFile, IconUserCheck } from "@tabler/icons-react";
import { ContentView } from "../../desk/content/ContentView";
import type { Shown } from "../../desk/content/shown";
import { Tile } from "../../desk/content/Tile";
import { useFormat } from "../../i18n";
import { milliseconds } from "../../kit/DurationInput";
import { BlockLink } from "./BlockLink";
import { Line } from "./Line";
import { useT } from "./texts";
import css from "./trial.module.css";
import type { Step } from "./types";
import { written } from "./values";

function shownOf({ say, tap, location, form, media }: Step, tapped?: string): Shown | undefined {
  if (say !== undefined) return { text: say };
  if (tap !== undefined) return { text: tapped ?? tap, tapped: true };
  if (form) return { answers: Object.entries(form).map(([name, value]) => [name, written(value)]) };
  if (media) return { text: media.caption };
  return location && { location };
}

/** A customer's message is a bubble, and anything else that starts a turn is a line. */
export function StepView({ step, tapped }: { step: Step; tapped?: string }) {
  const t = useT();
  const format = useFormat();
  const shown = shownOf(step, tapped);
  if (shown) {
    return (
      <article className={css.bubble} data-voice="customer" aria-label={t("voices.customer")}>
        {step.media && <Tile icon={IconFile} title={step.media.filename ?? step.media.kind} />}
        <ContentView shown={shown} channel="" />
      </article>
    );
  }
  if (step.advance) {
    const time = format.duration(milliseconds(step.advance));
    return (
      <Line cause icon={IconClock}>
        {t("steps.advance", { time })}
      </Line>
    );
  }
  if (step.event)
    return (
      <Line cause icon={IconBolt}>
        {t("steps.event", { key: step.event.key })}
      </Line>
    );
  if (step.return)
    return (
      <Line cause icon={IconUserCheck}>
        {t("steps.return", { outcome: step.return.outcome ?? "" })}
      </Line>
    );
  return (
    step.jump && (
      <Line cause icon={IconCornerDownRight}>
        {t("steps.jump")} <BlockLink block={step.jump.block} />
      </Line>
    )
  );
}
