import type { Icon } from "@tabler/icons-react";
import type { ReactNode } from "react";
import css from "./trial.module.css";

interface Props {
  icon: Icon;
  children: ReactNode;
  /** It starts a turn, as a customer's message does. */
  cause?: boolean;
  bad?: boolean;
}

/** Something that happened between the messages, which the customer does not see. */
export function Line({ icon: Glyph, children, cause, bad }: Props) {
  return (
    <div className={css.line} data-cause={cause || undefined} data-bad={bad || undefined}>
      <Glyph size={14} aria-hidden />
      <div>{children}</div>
    </div>
  );
}
