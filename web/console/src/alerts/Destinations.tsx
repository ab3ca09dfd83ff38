import { Badge, Button, Group, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { api, ok } from "../api";
import { Loaded, Panel } from "../ui";
import classes from "./alerts.module.css";
import { useT } from "./texts";

const settings = {
  email: "FLOWAI_ALERT_SMTP_URL",
  webhook: "FLOWAI_ALERT_WEBHOOK_URL",
  heartbeat: "FLOWAI_HEARTBEAT_URL",
} as const;

/** The ways in which an alert reaches somebody who is not looking at the console. */
export function Destinations() {
  const t = useT();
  const destinations = useQuery({
    queryKey: ["alerts", "destinations"],
    queryFn: ({ signal }) => ok(api.GET("/alerts/destinations", { signal })),
  });
  const test = useMutation({ mutationFn: () => ok(api.POST("/alerts/test")) });
  const button = (
    <Button
      variant="default"
      loading={test.isPending}
      disabled={!destinations.data?.email && !destinations.data?.webhook}
      onClick={() => test.mutate()}
    >
      {t("ways.test")}
    </Button>
  );
  return (
    <Panel title={t("ways.title")} description={t("ways.about")} actions={button} flush>
      <Loaded query={destinations}>
        {(set) => (
          <ul className={classes.list}>
            {(Object.keys(settings) as (keyof typeof settings)[]).map((name) => {
              const result = test.data?.results.find(({ destination }) => destination === name);
              const state = result ? (result.error ? "failed" : "sent") : set[name] ? "on" : "off";
              return (
                <li key={name}>
                  <Group justify="space-between" wrap="nowrap">
                    <div>
                      <Text fw={600}>{t(`ways.${name}.title`)}</Text>
                      <Text c="dimmed" fz={13}>
                        {t(`ways.${name}.about`)} <code>{settings[name]}</code>
                      </Text>
                    </div>
                    <Badge
                      flex="none"
                      variant="light"
                      color={{ failed: "red", sent: "green", on: "green", off: "gray" }[state]}
                      aria-live="polite"
                    >
                      {t(`ways.${state}`)}
                    </Badge>
                  </Group>
                  {result?.error && (
                    <p className={classes.detail} lang="en">
                      {result.error}
                    </p>
                  )}
                </li>
              );
            })}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}
