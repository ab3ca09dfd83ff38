import { Anchor } from "@mantine/core";
import { Link } from "react-router";
import { atLeast, useMe } from "../../api";
import { useFormat } from "../../i18n";
import { Fold } from "../../kit/Fold";
import { facts } from "../../kit/text";
import { ticketPath } from "../paths";
import { gist } from "../wording";
import { Call, Conditions, Variables } from "./details";
import { icons } from "./icons";
import { Journey } from "./Journey";
import { useT } from "./texts";
import { span, When } from "./When";
import css from "./why.module.css";
import { headline, lateness, parting, type Scene, type Step, trigger } from "./wording";

export function StepLine({ step, scene }: { step: Step; scene: Scene }) {
  const t = useT();
  const format = useFormat();
  const { kind, at, message, block, variables, call, detail, durationMs = 0, replayedAt } = step;
  const Mark = icons[kind];
  const remark = facts(
    kind === "flow" && trigger(step),
    block && parting(block),
    (kind === "model" || (kind === "author" && step.cause !== "person")) && step.name,
    (kind === "model" || kind === "tool") && t("took", { time: span(durationMs, format) }),
    lateness(at, message?.providerAt, format),
    replayedAt && t("replayed", { at: format.dateTime(replayedAt) }),
  );
  return (
    <li data-kind={kind} data-failed={step.failed} aria-current={message?.id === scene.messageId || undefined}>
      <Mark size={16} aria-hidden />
      <div>
        <div className={css.line}>
          <b>{headline(step, scene)}</b>
          <When at={at} start={scene.start} />
        </div>
        {message && <blockquote>{gist(message)}</blockquote>}
        {block && <Conditions {...block} />}
        {remark && <p>{remark}</p>}
        {detail && <p data-detail>{detail}</p>}
        {message && kind === "reply" && <Journey message={message} scene={scene} />}
        {variables && <Variables variables={variables} />}
        {call && <Call {...call} />}
        {message?.providerId && scene.channelType !== "webchat" && (
          <Fold title={t("providerId")}>
            <code>{message.providerId}</code>
          </Fold>
        )}
        <Onward step={step} />
      </div>
    </li>
  );
}

/** A link to where the step can be looked at more closely, for those who may open that. */
function Onward({ step: { kind, ref, block } }: { step: Step }) {
  const t = useT();
  const me = useMe();
  const link = (to: string, text: string) => (
    <Anchor component={Link} to={to} fz="xs" className={css.onward}>
      {text}
    </Anchor>
  );
  if (block && atLeast(me, "admin"))
    return link(`/studio/flows/edit/${block.flow}?${new URLSearchParams({ block: block.name })}`, t("open.block"));
  if (!ref) return null;
  if (kind === "agent") return link(`/ai/turns/${ref}`, t("open.turn"));
  if (kind === "author") return link(`/campaigns/${ref}`, t("open.campaign"));
  if (kind === "deadLetter") return link(`/system/letters/${ref}`, t("open.letter"));
  return link(ticketPath(ref), t("open.ticket"));
}
