import { Button, Code, Text } from "@mantine/core";
import { type Icon, IconClockExclamation, IconPlayerPause, IconPlug, IconPlugConnectedX } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useFormat } from "../../i18n";
import kit from "../../kit/kit.module.css";
import { Panel } from "../../ui";
import { useT } from "../texts";
import classes from "./map.module.css";
import { type Group, inTrouble, type Survey, total } from "./survey";
import { useWording } from "./wording";

/** Over how many looks a backlog is seen to grow or shrink. */
const looksInTrend = 5;
const placesNamed = 3;

/** What a person must act on, each with what to do. */
export function Troubles({ survey }: { survey: Survey }) {
  const t = useT();
  const format = useFormat();
  const words = useWording();
  const troubled = survey.groups.filter(inTrouble);
  const ours = troubled.filter(({ roles }) => roles.length > 0);
  const unattended = ours.filter(({ state }) => state === "unattended");
  const roleOf = ({ roles }: Group) => roles.join(t("map.troubles.or"));
  const waits = (groups: Group[]) => {
    const count = total(groups, ({ unfinished }) => unfinished);
    const names = groups.slice(0, placesNamed).map(({ name }) => name);
    const places = names.join(", ") + (groups.length > placesNamed ? ` +${groups.length - placesNamed}` : "");
    return t("map.troubles.waits", { count, amount: format.number(count), places });
  };
  const trend = ({ backlogs, unfinished }: Group) => {
    const change = unfinished - (backlogs.slice(-looksInTrend)[0] ?? unfinished);
    return change !== 0 && t(change > 0 ? "map.troubles.growing" : "map.troubles.shrinking");
  };
  return (
    <Panel flush>
      <ul className={kit.rows} aria-label={t("map.troubles.title")}>
        {survey.pausedChannels.map(({ channel, cause, since }) => (
          <Trouble
            key={channel}
            tone="bad"
            icon={IconPlayerPause}
            title={t("map.troubles.paused", { channel })}
            action={
              <Button
                component={Link}
                to={`/settings/channels/edit/${encodeURIComponent(channel)}`}
                variant="default"
                size="xs"
                flex="none"
              >
                {t("map.troubles.openChannel")}
              </Button>
            }
          >
            <Text span inherit display="block" c="var(--text)">
              {cause}
            </Text>
            {t("map.troubles.pausedHint", { ago: format.ago(since) })}
          </Trouble>
        ))}
        {[...new Set(unattended.map(roleOf))].map((role) => {
          const groups = unattended.filter((group) => roleOf(group) === role);
          return (
            <Trouble key={role} tone="bad" icon={IconPlugConnectedX} title={t("map.troubles.unattended", { role })}>
              {waits(groups)} {t("map.troubles.unattendedHint")} <Code>flowai run --roles={groups[0]?.roles[0]}</Code>
            </Trouble>
          );
        })}
        {ours
          .filter(({ state }) => state === "behind")
          .map((group) => (
            <Trouble
              key={group.name}
              tone="warn"
              icon={IconClockExclamation}
              title={t("map.troubles.behind", { place: group.name, delay: words.age(group.delayMs) })}
            >
              {trend(group)} {t("map.troubles.behindHint", { role: roleOf(group) })}
            </Trouble>
          ))}
        {troubled
          .filter(({ roles }) => roles.length === 0)
          .map(({ name }) => (
            <Trouble key={name} tone="warn" icon={IconPlug} title={t("map.troubles.foreign", { place: name })}>
              {t("map.troubles.foreignHint")}
            </Trouble>
          ))}
      </ul>
    </Panel>
  );
}

interface Props {
  tone: "bad" | "warn";
  icon: Icon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

function Trouble({ tone, icon: Mark, title, action, children }: Props) {
  return (
    <li className={`${kit.row} ${classes.trouble}`}>
      <span className={kit.tile} style={{ color: `var(--${tone})`, background: `var(--${tone}-soft)` }}>
        <Mark size={18} aria-hidden />
      </span>
      <div>
        <Text fw={560}>{title}</Text>
        <Text fz={13} c="dimmed">
          {children}
        </Text>
      </div>
      {action}
    </li>
  );
}
