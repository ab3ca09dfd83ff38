import { Badge, Button, Group, Progress, Select, Table, Text } from "@mantine/core";
import { IconChevronDown, IconUsers } from "@tabler/icons-react";
import { useState } from "react";
import type { Attendant, Schema } from "../api";
import { useFormat, useNow } from "../i18n";
import { PresenceMenu, usePresenceName } from "../shell/PresenceMenu";
import { Avatar, EmptyState, Panel, PresenceDot } from "../ui";
import classes from "./supervision.module.css";
import { useT } from "./texts";

const order = { online: 0, break: 1, offline: 2 };

export function Team({ desk }: { desk: Schema<"Desk"> }) {
  const t = useT();
  const [queue, setQueue] = useState<string | null>(null);
  const team = desk.attendants
    .filter((user) => !queue || user.queues.includes(queue))
    .sort((a, b) => order[a.presence] - order[b.presence] || a.name.localeCompare(b.name));
  const online = team.filter((user) => user.presence === "online");
  const summary = t("team.summary", {
    online: online.length,
    away: team.filter((user) => user.presence === "break").length,
    free: online.reduce((sum, user) => sum + Math.max(0, user.capacity - user.load), 0),
  });
  const filter = desk.queues.length > 1 && (
    <Select
      size="xs"
      aria-label={t("team.filter")}
      placeholder={t("team.allQueues")}
      clearable
      value={queue}
      onChange={setQueue}
      data={desk.queues.map(({ name, title }) => ({ value: name, label: title }))}
    />
  );
  return (
    <Panel title={t("team.title")} description={summary} actions={filter} flush>
      {team.length === 0 ? (
        <EmptyState icon={IconUsers} title={t("team.none")} />
      ) : (
        <Table className={classes.team} verticalSpacing="xs">
          <Table.Thead>
            <Table.Tr>
              {(["name", "status", "load", "queues"] as const).map((column) => (
                <Table.Th key={column}>{t(`team.${column}`)}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {team.map((user) => (
              <Row key={user.id} user={user} queues={desk.queues} />
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Panel>
  );
}

function Row({ user, queues }: { user: Attendant; queues: Schema<"DeskQueue">[] }) {
  const t = useT();
  const status = usePresenceName()(user);
  const { name, load, capacity } = user;
  return (
    <Table.Tr>
      <Table.Th scope="row">
        <Group gap="sm" wrap="nowrap">
          <Avatar name={name} size={30} />
          <Text fw={560} lineClamp={1}>
            {name}
          </Text>
        </Group>
      </Table.Th>
      <Table.Td>
        <Group gap="xs" wrap="nowrap">
          <PresenceMenu user={user} position="bottom-start">
            <Button
              size="xs"
              variant="default"
              className={classes.status}
              justify="space-between"
              aria-label={t("team.set", { name, status })}
              leftSection={<PresenceDot presence={user.presence} />}
              rightSection={<IconChevronDown size={14} color="var(--muted)" />}
            >
              {status}
            </Button>
          </PresenceMenu>
          {user.since && <Since time={user.since} />}
        </Group>
      </Table.Td>
      <Table.Td>
        <Group gap="xs" wrap="nowrap">
          <Progress
            className={classes.load}
            size={6}
            value={Math.min(100, (100 * load) / Math.max(1, capacity))}
            color={load > capacity ? "red" : load === capacity ? "yellow" : "brand.5"}
            aria-label={t("team.loadOf", { load, capacity })}
          />
          <Text className="tabular" c={load ? undefined : "dimmed"} style={{ whiteSpace: "nowrap" }}>
            {load} / {capacity}
          </Text>
        </Group>
      </Table.Td>
      <Table.Td>
        <Group gap={4}>
          {queues
            .filter((queue) => user.queues.includes(queue.name))
            .map((queue) => (
              <Badge key={queue.name} color="gray">
                {queue.title}
              </Badge>
            ))}
          {user.queues.length === 0 && (
            <Text size="xs" c="dimmed">
              {t("team.noQueues")}
            </Text>
          )}
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

function Since({ time }: { time: string }) {
  const t = useT();
  const format = useFormat();
  return (
    <Text size="xs" c="dimmed" className="tabular" title={format.dateTime(time)} style={{ whiteSpace: "nowrap" }}>
      {t("team.for", { time: format.duration(useNow() - Date.parse(time)) })}
    </Text>
  );
}
