import { lazy, Suspense } from "react";
import { Outlet } from "react-router";
import { atLeast, useMe } from "../api";
import { ticketEvents, useLiveRefetch } from "../live";
import { useLiveConnection } from "../live/hooks";
import { useT } from "../texts";
import { AlertsBanner } from "./AlertsBanner";
import { ConnectionBanner } from "./ConnectionBanner";
import { useHeartbeat } from "./heartbeat";
import { Rail } from "./Rail";
import classes from "./shell.module.css";

const DeskBackground = lazy(() => import("../desk/background"));

const loadEvents = ticketEvents.filter((event) => event !== "helpdesk:message");

export function Shell() {
  const t = useT();
  const me = useMe();
  useLiveConnection();
  useHeartbeat();
  useLiveRefetch([...loadEvents, "helpdesk:presence"], ["desk"], 500);

  return (
    <div className={classes.shell}>
      <a href="#main" className={classes.skip}>
        {t("nav.skip")}
      </a>
      <Rail />
      <div className={classes.body}>
        <ConnectionBanner />
        {atLeast(me, "supervisor") && <AlertsBanner />}
        <main id="main" className={classes.main} tabIndex={-1}>
          <Outlet />
        </main>
      </div>
      <Suspense>
        <DeskBackground />
      </Suspense>
    </div>
  );
}
