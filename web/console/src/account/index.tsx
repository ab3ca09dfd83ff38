import { Badge, Group, Input, SimpleGrid, Stack, Text } from "@mantine/core";
import { useMe } from "../api";
import { LanguageSwitch, SchemeSwitch } from "../shell/preferences";
import { useT } from "../texts";
import { Avatar, Page, Panel } from "../ui";
import { PasswordPanel } from "./PasswordPanel";
import { SessionsPanel } from "./SessionsPanel";

export default function Account() {
  const t = useT();
  const me = useMe();
  return (
    <Page title={t("account.title")} width={680}>
      <Panel>
        <Group wrap="nowrap">
          <Avatar name={me.name} size={48} />
          <Stack gap={0} flex={1} miw={0}>
            <Text fw={600} size="lg" truncate>
              {me.name}
            </Text>
            <Text c="dimmed" truncate>
              {me.email}
            </Text>
          </Stack>
          <Badge>{t(`roles.${me.role}`)}</Badge>
        </Group>
      </Panel>
      <Panel title={t("preferences.title")} description={t("preferences.hint")}>
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <Stack gap={0}>
            <Input.Label labelElement="div">{t("preferences.language")}</Input.Label>
            <LanguageSwitch />
          </Stack>
          <Stack gap={0}>
            <Input.Label labelElement="div">{t("preferences.scheme")}</Input.Label>
            <SchemeSwitch />
          </Stack>
        </SimpleGrid>
      </Panel>
      <PasswordPanel />
      <SessionsPanel />
    </Page>
  );
}
