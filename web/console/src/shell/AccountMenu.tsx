import { Box, Menu, Stack, Text } from "@mantine/core";
import { IconLogout, IconUserCircle } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Link } from "react-router";
import { api, ok, useMe } from "../api";
import { useT } from "../texts";
import { Avatar, usePhone } from "../ui";
import { LanguageSwitch, SchemeSwitch } from "./preferences";
import classes from "./shell.module.css";

export function AccountMenu() {
  const t = useT();
  const me = useMe();
  const phone = usePhone();
  const logOut = useMutation({
    mutationFn: () => ok(api.POST("/auth/logout")),
    // A new page keeps nothing of this user in memory.
    onSuccess: () => location.assign("/login"),
  });
  return (
    <Menu position={phone ? "top-end" : "right-end"} width={280}>
      <Menu.Target>
        <button type="button" className={classes.item} aria-label={t("nav.account")}>
          <Avatar name={me.name} size={phone ? 28 : 34} />
          {phone && <span className={classes.label}>{t("nav.you")}</span>}
        </button>
      </Menu.Target>
      <Menu.Dropdown>
        <Box px="sm" py="xs">
          <Text fw={600} truncate>
            {me.name}
          </Text>
          <Text size="xs" c="dimmed" truncate>
            {t(`roles.${me.role}`)} · {me.email}
          </Text>
        </Box>
        <Menu.Divider />
        <Stack gap="xs" p="xs">
          <LanguageSwitch />
          <SchemeSwitch />
        </Stack>
        <Menu.Divider />
        <Menu.Item component={Link} to="/account" leftSection={<IconUserCircle size={18} />}>
          {t("account.title")}
        </Menu.Item>
        <Menu.Item leftSection={<IconLogout size={18} />} onClick={() => logOut.mutate()}>
          {t("nav.logOut")}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
