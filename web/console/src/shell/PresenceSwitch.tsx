import { useMe } from "../api";
import { useT } from "../texts";
import { PresenceDot, usePhone } from "../ui";
import { PresenceMenu, usePresenceName } from "./PresenceMenu";
import classes from "./shell.module.css";

export function PresenceSwitch() {
  const t = useT();
  const me = useMe();
  const name = usePresenceName()(me);
  return (
    <PresenceMenu user={me} position={usePhone() ? "top" : "right-end"}>
      <button
        type="button"
        className={classes.item}
        data-presence={me.presence}
        aria-label={t("switch.label", { name })}
      >
        <span className={classes.pill}>
          <PresenceDot presence={me.presence} size={12} />
        </span>
        <span className={classes.label}>{name}</span>
      </button>
    </PresenceMenu>
  );
}
