import { Button, Drawer, Group, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, ok, type Schema } from "../api";
import { useFormat } from "../i18n";
import { useT } from "../texts";
import { Panel } from "../ui";
import classes from "./shell.module.css";

/** The newest trouble that needs an admin, with a way to all of them. */
export function AlertsBanner() {
  const alerts = useQuery({ queryKey: ["alerts"], queryFn: () => ok(api.GET("/alerts")), refetchInterval: 30_000 }).data
    ?.items;
  return alerts?.length ? <Alerts alerts={alerts} /> : null;
}

function Alerts({ alerts }: { alerts: Schema<"Alert">[] }) {
  const t = useT();
  const format = useFormat();
  const queries = useQueryClient();
  const [opened, { open, close }] = useDisclosure();
  const resolve = useMutation({
    mutationFn: (id: string) => ok(api.POST("/alerts/{id}/resolve", { params: { path: { id } } })),
    onSettled: () => queries.invalidateQueries({ queryKey: ["alerts"] }),
  });
  return (
    <>
      <div className={classes.banner} data-tone="bad" data-alerts role="status">
        <IconAlertTriangle size={16} aria-hidden />
        <span className={classes.words}>
          <b>{t("alerts.count", { count: alerts.length })}</b> {alerts[0]?.message}
        </span>
        <button type="button" onClick={open}>
          {t("alerts.review")}
        </button>
      </div>
      <Drawer
        opened={opened}
        onClose={close}
        position="right"
        title={t("alerts.title")}
        closeButtonProps={{ "aria-label": t("common.close") }}
      >
        <Stack gap="sm">
          <Text c="dimmed">{t("alerts.hint")}</Text>
          {alerts.map(({ id, message, channel, raisedAt }) => (
            <Panel key={id}>
              <Text style={{ overflowWrap: "anywhere" }}>{message}</Text>
              <Group justify="space-between" mt="sm">
                <Text size="xs" c="dimmed" title={format.dateTime(raisedAt)}>
                  {[channel, format.ago(raisedAt)].filter(Boolean).join(" · ")}
                </Text>
                <Button
                  size="xs"
                  variant="default"
                  loading={resolve.isPending && resolve.variables === id}
                  onClick={() => resolve.mutate(id)}
                >
                  {t("alerts.resolve")}
                </Button>
              </Group>
            </Panel>
          ))}
        </Stack>
      </Drawer>
    </>
  );
}
