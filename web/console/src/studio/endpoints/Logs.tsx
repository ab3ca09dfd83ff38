import { Badge, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { api, ok } from "../../api";
import { useFormat } from "../../i18n";
import { Fold } from "../../kit/Fold";
import { Recent } from "../../kit/Recent";
import { facts } from "../../kit/text";
import classes from "../tools/tools.module.css";
import { useT } from "./texts";
import { en } from "./texts/en";

export function Logs({ endpoint }: { endpoint: string }) {
  const t = useT();
  const format = useFormat();
  const query = useQuery({
    queryKey: ["form-logs", endpoint],
    queryFn: ({ signal }) => ok(api.GET("/form-logs", { params: { query: { endpoint, limit: 20 } }, signal })),
  });
  const named = (action: string, screen?: string) =>
    Object.hasOwn(en.logs.actions, action) ? t(`logs.actions.${action as "INIT"}`, { screen }) : action;
  const json = (label: string, value: unknown) =>
    value !== undefined && <pre className={classes.text}>{`${label}: ${JSON.stringify(value, null, 2)}`}</pre>;
  return (
    <Recent title={t("logs.title")} empty={t("logs.empty")} query={query}>
      {({ action, screen, status, error, durationMs, deferred, deferredDone, data, response, createdAt }) => (
        <>
          <Group gap="2px 8px">
            <Text fw={560}>{named(action, screen) || t("logs.unreadable")}</Text>
            {(error || status !== 200) && <Badge color="red">{t(error ? "logs.failed" : "logs.refused")}</Badge>}
            <Text c="dimmed" fz="xs" ml="auto">
              {format.dateTime(createdAt)}
            </Text>
          </Group>
          {error && <Text fz={13}>{error}</Text>}
          <Fold
            title={t("logs.details")}
            summary={facts(
              `HTTP ${status}`,
              `${format.number(durationMs)} ms`,
              deferred > 0 && t("logs.deferred", { deferred, done: deferredDone }),
            )}
          >
            {json(t("logs.came"), data)}
            {json(t("logs.went"), response)}
          </Fold>
        </>
      )}
    </Recent>
  );
}
