import { Anchor, Badge, Checkbox, Group, Text } from "@mantine/core";
import { Link } from "react-router";
import type { Schema } from "../api";
import { useFormat } from "../i18n";
import kit from "../kit/kit.module.css";
import { facts } from "../kit/text";
import { useT } from "./texts";

type Notice = Schema<"Notice">;

const colors: Record<Notice["status"], string> = {
  queued: "gray",
  sent: "gray",
  delivered: "brand",
  read: "brand",
  answered: "green",
  unanswered: "yellow",
  failed: "red",
};

/** With `choose`, it has a box to tick. */
export function Line({ notice, chosen, choose }: { notice: Notice; chosen: boolean; choose?: () => void }) {
  const t = useT();
  const format = useFormat();
  const name = notice.name || notice.phone || "";
  return (
    <li className={kit.row}>
      {choose && <Checkbox aria-label={t("select", { name })} checked={chosen} onChange={choose} />}
      <div style={{ flex: 1, minWidth: 0 }}>
        <Group gap={8} wrap="nowrap">
          <Anchor component={Link} to={`/contacts/${notice.contactId}`} c="inherit" fw={560} truncate>
            {name}
          </Anchor>
          <Badge color={colors[notice.status]} flex="none">
            {t(`statuses.${notice.status}`)}
          </Badge>
        </Group>
        <Text fz={13} lineClamp={2}>
          {notice.text}
        </Text>
        {notice.answer && (
          <Text fz={13} c="var(--good)" lineClamp={2}>
            {t("answer", { text: notice.answer })}
          </Text>
        )}
        {notice.error && (
          <Text fz={13} c="var(--bad)">
            {notice.error}
          </Text>
        )}
        <Text c="dimmed" fz="xs" truncate>
          {facts(
            notice.reference,
            notice.template,
            notice.channel,
            notice.attempts > 1 && t("attempts", { count: notice.attempts }),
          )}
        </Text>
      </div>
      <Text fz={13} c="dimmed" className="tabular" flex="none">
        <time dateTime={notice.createdAt} title={format.dateTime(notice.createdAt)}>
          {format.recent(notice.createdAt)}
        </time>
      </Text>
    </li>
  );
}
