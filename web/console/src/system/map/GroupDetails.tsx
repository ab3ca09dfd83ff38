import { Button, Divider, Drawer, Group as Line, Stack, Text } from "@mantine/core";
import { Link } from "react-router";
import { useFormat } from "../../i18n";
import { Facts } from "../Facts";
import { lettersPath } from "../sections";
import { useT } from "../texts";
import { Sparkline } from "./Sparkline";
import { StateBadge } from "./StateBadge";
import type { Group } from "./survey";
import { useWording } from "./wording";

export function GroupDetails({ group, close }: { group?: Group; close(): void }) {
  const t = useT();
  return (
    <Drawer
      opened={!!group}
      onClose={close}
      position="right"
      title={group?.name}
      closeButtonProps={{ "aria-label": t("map.detail.close") }}
    >
      {group && <Details group={group} />}
    </Drawer>
  );
}

function Details({ group }: { group: Group }) {
  const t = useT();
  const format = useFormat();
  const words = useWording();
  const behind = Math.max(group.pending - group.running - group.ready - group.waiting - group.gated, 0);
  return (
    <Stack gap="md">
      <StateBadge state={group.state} />
      <Facts
        of={[
          [t("map.columns.role"), group.roles.join(", ") || t("map.foreign")],
          [t("map.columns.consumers"), format.number(group.consumers)],
          [t("map.detail.handled"), format.number(group.handled)],
        ]}
      />
      <Divider />
      <Course label={t("map.columns.rate")} value={words.rate(group.rate)} values={group.rates} />
      <Course
        label={t("map.figures.unfinished")}
        value={format.number(group.unfinished)}
        values={group.backlogs}
        color="var(--warn)"
      />
      <Text fz="xs" c="dimmed" mt={-8}>
        {t("map.detail.recent")}
      </Text>
      <Divider />
      <Text fw={560}>{t("map.detail.where")}</Text>
      <Facts
        of={[
          [t("map.parts.lag"), words.lag(group)],
          [t("map.parts.running"), format.number(group.running)],
          [t("map.parts.ready"), format.number(group.ready)],
          [t("map.parts.waiting"), format.number(group.waiting)],
          [t("map.parts.gated"), format.number(group.gated)],
          [t("map.parts.behind"), format.number(behind)],
        ]}
      />
      <Divider />
      <Facts
        of={[
          [t("map.detail.oldest"), words.oldest(group)],
          [t("map.detail.delay"), words.age(group.delayMs)],
        ]}
      />
      {group.deadLetters > 0 && (
        <Button component={Link} to={`${lettersPath}?${new URLSearchParams({ from: group.name })}`} variant="default">
          {t("map.detail.letters", { count: group.deadLetters })}
        </Button>
      )}
    </Stack>
  );
}

function Course({ label, value, ...line }: { label: string; value: string; values: number[]; color?: string }) {
  return (
    <div>
      <Line justify="space-between" mb={4}>
        <Text fw={560}>{label}</Text>
        <Text fw={560} className="tabular">
          {value}
        </Text>
      </Line>
      <Sparkline height={56} {...line} />
    </div>
  );
}
