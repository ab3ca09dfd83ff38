import { Badge, Button, Progress } from "@mantine/core";
import { IconChevronLeft } from "@tabler/icons-react";
import { Link } from "react-router";
import kit from "../kit/kit.module.css";
import type { Campaign } from "./api";
import { useT } from "./texts";

const colors = {
  draft: "gray",
  scheduled: "brand",
  running: "brand",
  paused: "yellow",
  completed: "green",
  cancelled: "gray",
};

export function Status({ campaign: { status, cause } }: { campaign: Campaign }) {
  const t = useT();
  const waits = status === "running" && !!cause;
  return (
    <Badge variant="light" color={waits ? "yellow" : colors[status]} flex="none">
      {t(`status.${waits ? "waiting" : status}`)}
    </Badge>
  );
}

/** How much of the list has had its turn. */
export function Advance({ campaign: { funnel, status, cause }, size }: { campaign: Campaign; size: number }) {
  const t = useT();
  const share = (count: number) => (100 * count) / Math.max(funnel.total, 1);
  return (
    <Progress.Root size={size} transitionDuration={600}>
      <Progress.Section
        value={share(funnel.sent)}
        animated={status === "running" && !cause}
        aria-label={t("funnel.sent")}
      />
      <Progress.Section value={share(funnel.failed)} color="var(--bad)" aria-label={t("funnel.failed")} />
      <Progress.Section value={share(funnel.skipped)} color="var(--muted)" aria-label={t("funnel.skipped")} />
    </Progress.Root>
  );
}

export function Back() {
  const t = useT();
  return (
    <Button
      component={Link}
      to="/campaigns"
      className={kit.back}
      variant="subtle"
      color="gray"
      c="dimmed"
      size="compact-sm"
      leftSection={<IconChevronLeft size={16} aria-hidden />}
      styles={{ section: { marginInlineEnd: 2 } }}
    >
      {t("title")}
    </Button>
  );
}

export function percent(part: number, whole: number): string {
  return `${whole > 0 ? Math.round((100 * part) / whole) : 0}%`;
}
