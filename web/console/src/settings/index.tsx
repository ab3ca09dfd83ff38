import type { ComponentType } from "react";
import { Navigate, Route, Routes } from "react-router";
import { atLeast, useMe } from "../api";
import { Page, usePhone } from "../ui";
import { Audit } from "./audit/Audit";
import { Breaks } from "./Breaks";
import { Channels } from "./channels/Channels";
import { Hours } from "./hours/Hours";
import { Keys } from "./keys/Keys";
import { Navigation } from "./Navigation";
import { Queues } from "./queues/Queues";
import { Replies } from "./Replies";
import { listPath, type Section, sections } from "./sections";
import classes from "./settings.module.css";
import { useT } from "./texts";
import { Users } from "./users/Users";
import { Webhooks } from "./webhooks/Webhooks";

const screens: Record<Section, ComponentType> = {
  channels: Channels,
  queues: Queues,
  hours: Hours,
  users: Users,
  replies: Replies,
  breaks: Breaks,
  keys: Keys,
  webhooks: Webhooks,
  audit: Audit,
};

export default function Settings() {
  const t = useT();
  const me = useMe();
  const phone = usePhone();
  const allowed = (Object.keys(sections) as Section[]).filter((section) => atLeast(me, sections[section].role));
  const navigation = <Navigation allowed={allowed} />;
  const home = phone ? (
    <Page title={t("title")}>{navigation}</Page>
  ) : (
    <Navigate to={listPath(allowed[0] ?? "replies")} replace />
  );
  return (
    <div className={classes.area}>
      {!phone && (
        <div className={classes.side}>
          <div className={classes.sideTitle}>{t("title")}</div>
          {navigation}
        </div>
      )}
      <Routes>
        <Route index element={home} />
        {allowed.map((section) => {
          const Screen = screens[section];
          return <Route key={section} path={`${section}/*`} element={<Screen />} />;
        })}
        <Route path="*" element={<Navigate to="/settings" replace />} />
      </Routes>
    </div>
  );
}
