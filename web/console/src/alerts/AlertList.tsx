import { Button, Group, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Link, useLocation } from "react-router";
import { api, ok } from "../api";
import { useFormat } from "../i18n";
import classes from "./alerts.module.css";
import type { Alert } from "./queries";
import { useT } from "./texts";
import { useWording } from "./wording";

export function AlertList({ alerts, onLeave }: { alerts: Alert[]; onLeave?(): void }) {
  return (
    <ul className={classes.list}>
      {alerts.map((alert) => (
        <Row key={alert.id} alert={alert} onLeave={onLeave} />
      ))}
    </ul>
  );
}

function Row({ alert, onLeave }: { alert: Alert; onLeave?(): void }) {
  const t = useT();
  const format = useFormat();
  const queries = useQueryClient();
  const { pathname } = useLocation();
  const { title, remedy, detail, link } = useWording()(alert);
  const { id, raisedAt, resolvedAt } = alert;
  const resolve = useMutation({
    mutationFn: () => ok(api.POST("/alerts/{id}/resolve", { params: { path: { id } } })),
    onSettled: () => queries.invalidateQueries({ queryKey: ["alerts"] }),
  });
  return (
    <li>
      <Text fw={resolvedAt ? 400 : 600}>{title}</Text>
      {!resolvedAt && remedy && <Text>{remedy}</Text>}
      {!resolvedAt && detail && (
        <p className={classes.detail} lang="en">
          {detail}
        </p>
      )}
      <Group justify="space-between" gap="xs" mt={resolvedAt ? 2 : "xs"}>
        <Text size="xs" c="dimmed" title={format.dateTime(raisedAt)}>
          {resolvedAt
            ? t("lasted", {
                ago: format.ago(resolvedAt),
                duration: format.duration(Date.parse(resolvedAt) - Date.parse(raisedAt)),
              })
            : t("raised", { ago: format.ago(raisedAt) })}
        </Text>
        {!resolvedAt && (
          <Group gap="xs">
            <Button
              size="xs"
              variant="subtle"
              color="gray"
              loading={resolve.isPending}
              onClick={() => resolve.mutate()}
            >
              {t("resolve")}
            </Button>
            {link && link.to !== pathname && (
              <Button size="xs" variant="default" component={Link} to={link.to} onClick={onLeave}>
                {link.label}
              </Button>
            )}
          </Group>
        )}
      </Group>
    </li>
  );
}
