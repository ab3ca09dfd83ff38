import { UnstyledButton } from "@mantine/core";
import { IconLock, IconRobot, IconSparkles } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useFormat } from "../../i18n";
import type { Shown } from "../content/shown";
import css from "./bubble.module.css";

interface Props {
  id?: string;
  voice: "customer" | "bot" | "agent" | "person" | "note";
  /** Absent where the bubble continues the one before it. */
  author?: string;
  continues?: boolean;
  at: string | number;
  shown?: Shown;
  /** What goes before and after the time. */
  remark?: ReactNode;
  ticks?: ReactNode;
  failed?: boolean;
  below?: ReactNode;
  children: ReactNode;
}

function shapeOf(shown: Shown = {}): "wide" | boolean {
  if (shown.cards || shown.media?.kind === "audio") return "wide";
  const { media, location, contacts, pix, form, answers, order, origin, unsupported, template, buttons, link } = shown;
  return [media, location, contacts, pix, form, answers, order, origin, unsupported, template, buttons, link].some(
    Boolean,
  );
}

/** The frame of whatever somebody said. */
export function Bubble({ id, voice, author, continues, at, shown, remark, ticks, failed, below, children }: Props) {
  const format = useFormat();
  return (
    <article className={css.row} data-entry={id} data-voice={voice} data-continues={continues} data-failed={failed}>
      {author && (
        <div className={css.author}>
          {voice === "bot" && <IconRobot size={13} />}
          {voice === "agent" && <IconSparkles size={13} />}
          {voice === "note" && <IconLock size={13} />}
          {author}
        </div>
      )}
      <div className={css.bubble} data-rich={shapeOf(shown)}>
        <div className={css.inside}>{children}</div>
        <div className={css.meta}>
          {remark}
          <time title={format.dateTime(at)}>{format.time(at)}</time>
          {ticks}
        </div>
      </div>
      {below}
    </article>
  );
}

/** Says below a bubble what went wrong, and what can be done. */
export function Trouble({ text, actions }: { text: string; actions: [label: string, act: () => void][] }) {
  return (
    <div className={css.trouble}>
      {text}
      {actions.map(([label, act]) => (
        <UnstyledButton key={label} onClick={act}>
          {label}
        </UnstyledButton>
      ))}
    </div>
  );
}
