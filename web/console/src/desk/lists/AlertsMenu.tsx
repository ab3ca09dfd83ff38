import { ActionIcon, Button, Popover, Stack, Switch, Text } from "@mantine/core";
import { IconBell, IconBellOff } from "@tabler/icons-react";
import { useState } from "react";
import { chime } from "../chime";
import { useShelf } from "../data/shelf";
import { useWork } from "../data/work";
import { useT } from "../texts";

export function AlertsMenu() {
  const t = useT();
  const { preferences } = useWork();
  const muted = useShelf(preferences, (all) => !!all.muted);
  const [permission, setPermission] = useState("Notification" in window ? Notification.permission : "denied");
  const toggleSound = () => {
    preferences.update((all) => ({ ...all, muted: !muted }));
    if (muted) chime();
  };
  return (
    <Popover width={280} position="bottom" trapFocus returnFocus>
      <Popover.Target>
        <ActionIcon size={32} aria-label={t("alert.title")} title={t("alert.title")}>
          {muted ? <IconBellOff size={18} /> : <IconBell size={18} />}
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="sm">
          <Switch label={t("alert.sound")} checked={!muted} onChange={toggleSound} />
          {permission === "default" ? (
            <Button variant="default" onClick={() => Notification.requestPermission().then(setPermission)}>
              {t("alert.allow")}
            </Button>
          ) : (
            <Text size="xs" c="dimmed">
              {t(`alert.${permission}`)}
            </Text>
          )}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
