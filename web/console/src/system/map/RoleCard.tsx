import {
  type Icon,
  IconArrowsSplit2,
  IconBrandInstagram,
  IconBrandWhatsapp,
  IconHeadset,
  IconMessageCircle,
  IconPlug,
  IconSitemap,
  IconSparkles,
} from "@tabler/icons-react";
import { createContext, use } from "react";
import { useFormat } from "../../i18n";
import { findText } from "../../i18n/texts";
import { streamName } from "../names";
import { useT } from "../texts";
import type { Card } from "./layout";
import classes from "./picture.module.css";
import { Sparkline } from "./Sparkline";
import type { Group } from "./survey";
import { useWording } from "./wording";

/** Opens a group's details, by its name. */
export const Opener = createContext((_name: string) => {});

const marks: Record<string, Icon> = {
  "meta-api": IconBrandWhatsapp,
  "ig-api": IconBrandInstagram,
  "webchat-gateway": IconMessageCircle,
  orchestrator: IconArrowsSplit2,
  engine: IconSitemap,
  agent: IconSparkles,
  core: IconHeadset,
};

export function RoleCard({ role, replicas, main, others, wide }: Card) {
  const t = useT();
  const Mark = marks[role ?? ""] ?? IconPlug;
  const states = [main, ...others].map((group) => group?.state);
  const stopped = role && replicas === 0 ? "stopped" : undefined;
  const state = (["unattended", "behind"] as const).find((bad) => states.includes(bad)) ?? stopped;
  const count = replicas > 0 ? t("map.replicas", { count: replicas }) : t("map.notRunning");
  return (
    <section className={classes.card} data-state={state} aria-label={role ?? t("map.foreign")}>
      <header>
        <Mark size={16} aria-hidden />
        <b>{role ?? t("map.foreign")}</b>
        {wide && role && <span className={classes.aside}>{t("map.beside")}</span>}
        {role && (
          <span className={classes.replicas} data-none={stopped} role="img" aria-label={count} title={count}>
            {replicas}
          </span>
        )}
      </header>
      {main && <MainGroup group={main} />}
      {!main && !wide && (
        <div className={classes.entrance}>{stopped ? t("map.notRunning") : findText(`map.entrances.${role}`)}</div>
      )}
      {others.length > 0 && (
        <div className={classes.rows} data-wide={wide}>
          {others.map((group) => (
            <OtherGroup key={group.name} group={group} />
          ))}
        </div>
      )}
    </section>
  );
}

function MainGroup({ group }: { group: Group }) {
  const t = useT();
  const format = useFormat();
  const words = useWording();
  const open = use(Opener);
  const figures = { lag: words.lag(group), pending: format.number(group.pending), oldest: words.oldest(group) };
  return (
    <button
      type="button"
      className={classes.main}
      data-state={group.state}
      title={group.name}
      onClick={() => open(group.name)}
    >
      <span className={classes.line}>
        <span className={classes.name}>{streamName(group.stream)}</span>
        <span className={classes.rate} data-moving={!!group.rate}>
          {words.rate(group.rate)}
        </span>
      </span>
      <Sparkline values={group.rates} height={14} />
      <span className={classes.figures} data-idle={group.unfinished === 0}>
        {(["lag", "pending", "oldest"] as const).map((figure) => (
          <span key={figure}>
            <small>{t(`map.columns.${figure}`)}</small> {figures[figure]}
          </span>
        ))}
      </span>
    </button>
  );
}

function OtherGroup({ group }: { group: Group }) {
  const t = useT();
  const format = useFormat();
  const words = useWording();
  const open = use(Opener);
  const stream = streamName(group.stream);
  return (
    <button
      type="button"
      className={classes.row}
      data-state={group.state}
      title={group.name}
      onClick={() => open(group.name)}
    >
      <span className={classes.name}>
        {stream}
        {![stream, `core-${stream}`].includes(group.group) && <span className={classes.aside}> {group.group}</span>}
      </span>
      {group.unfinished > 0 && (
        <span className={classes.backlog} title={t("map.figures.unfinished")}>
          {format.number(group.unfinished)}
        </span>
      )}
      <span className={classes.rate} data-moving={!!group.rate}>
        {words.rate(group.rate)}
      </span>
    </button>
  );
}
