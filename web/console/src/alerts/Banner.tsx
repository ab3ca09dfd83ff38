import { Drawer, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconAlertTriangle } from "@tabler/icons-react";
import { Link, useLocation } from "react-router";
import classes from "../shell/shell.module.css";
import { Panel } from "../ui";
import { AlertList } from "./AlertList";
import type { Alert } from "./queries";
import { useT } from "./texts";
import { useWording } from "./wording";

/** The newest trouble, what to do about it and where, with a way to all of them. */
export default function Banner({ alerts }: { alerts: Alert[] }) {
  const t = useT();
  const word = useWording();
  const { pathname } = useLocation();
  const [opened, { open, close }] = useDisclosure();
  if (!alerts[0]) return null;
  const { title, remedy, link } = word(alerts[0]);
  return (
    <>
      <div className={classes.banner} data-tone="bad" data-alerts role="status" aria-label={t("title")}>
        <IconAlertTriangle size={16} aria-hidden />
        <span className={classes.words}>
          <b>{title}</b> {remedy}
        </span>
        {link && link.to !== pathname && <Link to={link.to}>{link.label}</Link>}
        <button type="button" onClick={open}>
          {t("review", { count: alerts.length })}
        </button>
      </div>
      <Drawer
        opened={opened}
        onClose={close}
        position="right"
        title={t("title")}
        closeButtonProps={{ "aria-label": t("close") }}
      >
        <Stack gap="sm">
          <Text c="dimmed">{t("hint")}</Text>
          <Panel flush>
            <AlertList alerts={alerts} onLeave={close} />
          </Panel>
        </Stack>
      </Drawer>
    </>
  );
}
