import { useQuery } from "@tanstack/react-query";
import { NavLink } from "react-router";
import { api, atLeast, ok, useMe } from "../api";
import { ticketEvents, useLiveRefetch } from "../live";
import { useT } from "../texts";
import logo from "../ui/logo.svg";
import { AccountMenu } from "./AccountMenu";
import { PresenceSwitch } from "./PresenceSwitch";
import { places } from "./places";
import classes from "./shell.module.css";

/** The navigation: a rail, or on a phone a bar at the bottom. */
export function Rail() {
  const t = useT();
  const me = useMe();
  return (
    <nav className={classes.rail} aria-label={t("nav.main")}>
      <img className={classes.logo} src={logo} alt="flowai" width={30} height={30} />
      {places
        .filter(({ role }) => atLeast(me, role))
        .map(({ name, Mark }) => (
          <NavLink key={name} to={`/${name}`} className={classes.item}>
            <span className={classes.pill}>
              <Mark size={20} aria-hidden />
            </span>
            <span className={classes.label}>{t(`nav.${name}`)}</span>
            {name === "desk" && <Unread />}
          </NavLink>
        ))}
      <span className={classes.gap} />
      <PresenceSwitch />
      <AccountMenu />
    </nav>
  );
}

const countsKey = ["tickets", "counts"];

function Unread() {
  const t = useT();
  const unread = useQuery({ queryKey: countsKey, queryFn: () => ok(api.GET("/tickets/counts")) }).data?.unread;
  useLiveRefetch(ticketEvents, countsKey, 500);
  if (!unread) return null;
  return (
    <span className={classes.count} role="img" aria-label={t("nav.unread", { count: unread })}>
      {unread > 99 ? "99+" : unread}
    </span>
  );
}
