import { Badge, Button, Group, Stack, Text } from "@mantine/core";
import { IconDeviceDesktop, IconDeviceMobile } from "@tabler/icons-react";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, ok } from "../api";
import { useFormat } from "../i18n";
import { useT } from "../texts";
import { Loaded, Panel, RowsSkeleton } from "../ui";
import { deviceOf } from "./device";

const queryKey = ["me", "sessions"];

export function SessionsPanel() {
  const t = useT();
  const format = useFormat();
  const queries = useQueryClient();
  const sessions = useQuery({ queryKey, queryFn: () => ok(api.GET("/me/sessions")) });
  const end = useMutation({
    mutationFn: (id: string) => ok(api.DELETE("/me/sessions/{id}", { params: { path: { id } } })),
    onSettled: () => queries.invalidateQueries({ queryKey }),
  });
  return (
    <Panel title={t("account.sessions")} description={t("account.sessionsHint")}>
      <Loaded query={sessions} skeleton={<RowsSkeleton rows={2} />}>
        {({ items }) => (
          <Stack component="ul" m={0} p={0}>
            {items.map((session) => {
              const device = deviceOf(session.userAgent ?? "");
              const Mark = device.mobile ? IconDeviceMobile : IconDeviceDesktop;
              return (
                <Group component="li" key={session.id} wrap="nowrap" gap="sm">
                  <Mark size={22} color="var(--muted)" aria-hidden />
                  <Stack gap={0} flex={1} miw={0}>
                    <Text fw={520} truncate>
                      {device.name || t("account.unknownDevice")}
                    </Text>
                    <Text size="xs" c="dimmed">
                      {session.address} · {t("account.since", { time: format.dateTime(session.createdAt) })}
                    </Text>
                  </Stack>
                  {session.current ? (
                    <Badge color="green">{t("account.thisDevice")}</Badge>
                  ) : (
                    <Button
                      size="xs"
                      variant="default"
                      loading={end.isPending && end.variables === session.id}
                      onClick={() => end.mutate(session.id)}
                    >
                      {t("account.end")}
                    </Button>
                  )}
                </Group>
              );
            })}
          </Stack>
        )}
      </Loaded>
    </Panel>
  );
}
