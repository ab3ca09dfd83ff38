import type { Presence } from "../api";
import { useT } from "../texts";
import classes from "./ui.module.css";

/** Full, half or hollow, so that it does not rest on colour. */
export function PresenceDot({ presence, size = 10 }: { presence: Presence; size?: number }) {
  const t = useT();
  return (
    <span
      className={classes.dot}
      data-presence={presence}
      style={{ width: size, height: size }}
      role="img"
      aria-label={t(`presence.${presence}`)}
    />
  );
}
