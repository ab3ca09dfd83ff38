import { Badge, Button, Group, Table, Text } from "@mantine/core";
import { IconLock, IconStack2 } from "@tabler/icons-react";
import { Link } from "react-router";
import { atLeast, type Schema, useMe } from "../api";
import { useFormat, useNow } from "../i18n";
import { EmptyState, Panel } from "../ui";
import { type Figures, total } from "./figures";
import classes from "./supervision.module.css";
import { useT } from "./texts";

const columns = [
  "waiting",
  "oldest",
  "assigned",
  "held",
  "breached",
  "online",
  "closed",
  "firstResponse",
  "rating",
] as const;

export function Queues({ desk, figures }: { desk: Schema<"Desk">; figures: Figures[] }) {
  const t = useT();
  const me = useMe();
  // A queue that has been deleted may still have tickets.
  const names = [
    ...new Set([
      ...desk.queues.filter((queue) => queue.visible).map((queue) => queue.name),
      ...figures.map((row) => row.queue),
    ]),
  ];
  if (names.length === 0) {
    const create = atLeast(me, "admin") && (
      <Button component={Link} to="/settings/queues">
        {t("queues.create")}
      </Button>
    );
    return (
      <Panel title={t("queues.title")} flush>
        <EmptyState icon={IconStack2} title={t("queues.none")} description={t("queues.noneHint")} action={create} />
      </Panel>
    );
  }
  return (
    <Panel title={t("queues.title")} flush>
      <Table className={classes.queues} horizontalSpacing="sm">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t("queues.name")}</Table.Th>
            {columns.map((column) => (
              <Table.Th key={column}>{t(`figures.${column}`)}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {names.map((name) => (
            <Row key={name} name={name} desk={desk} figures={figures.find((row) => row.queue === name) ?? total([])} />
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}

function Row({ name, desk, figures }: { name: string; desk: Schema<"Desk">; figures: Figures }) {
  const t = useT();
  const { number, duration } = useFormat();
  const now = useNow();
  const queue = desk.queues.find((queue) => queue.name === name);
  const members = desk.attendants.filter((user) => user.queues.includes(name));
  const online = members.filter((user) => user.presence === "online").length;
  const cells = {
    waiting: number(figures.waiting),
    oldest: figures.oldestWaiting && duration(now - Date.parse(figures.oldestWaiting)),
    assigned: number(figures.assigned),
    held: number(figures.held),
    breached: number(figures.breached),
    online: `${online} / ${members.length}`,
    closed: number(figures.closed),
    firstResponse: figures.firstResponseSeconds && duration(figures.firstResponseSeconds * 1000),
    rating: figures.rating && number(figures.rating, 1),
  };
  return (
    <Table.Tr>
      <Table.Th scope="row">
        <Group gap="4px 8px">
          <Text fw={560}>{queue?.title ?? name}</Text>
          {queue?.restricted && <IconLock size={14} color="var(--muted)" title={t("queues.restricted")} />}
          {queue && !queue.open && <Badge color="gray">{t("queues.closed")}</Badge>}
          {queue?.open && figures.waiting > 0 && online === 0 && <Badge color="red">{t("queues.unattended")}</Badge>}
        </Group>
      </Table.Th>
      {columns.map((column) => (
        <Table.Td
          key={column}
          data-column={column}
          data-label={t(`figures.${column}`)}
          data-nothing={!cells[column] || cells[column] === "0"}
        >
          {cells[column] || "–"}
        </Table.Td>
      ))}
    </Table.Tr>
  );
}
