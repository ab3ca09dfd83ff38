import { Button, Group, Menu, SimpleGrid, Stack, Text, TextInput } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { RemoveButton } from "../kit/RemoveButton";
import { Panel } from "../ui";
import { buttonTypes, type DraftButton } from "./draft";
import type { ErrorAt } from "./faults";
import { useT } from "./texts";
import { word } from "./wording";

interface Props {
  buttons: DraftButton[];
  onChange(buttons: DraftButton[]): void;
  errorAt: ErrorAt;
}

export function Buttons({ buttons, onChange, errorAt }: Props) {
  const t = useT();
  function add(type: string) {
    const key = Math.max(0, ...buttons.map(({ key }) => key)) + 1;
    // Quick replies must stand together, so a button goes after the last of its kind.
    const last = buttons.findLastIndex((other) => (other.type === "QUICK_REPLY") === (type === "QUICK_REPLY"));
    const button = { key, type, text: "", target: type === "URL" ? "https://" : "", example: "" };
    onChange(buttons.toSpliced(last < 0 ? buttons.length : last + 1, 0, button));
  }
  const menu = (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" size="xs" leftSection={<IconPlus size={16} aria-hidden />}>
          {t("buttons.add")}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {buttonTypes.map((type) => (
          <Menu.Item key={type} onClick={() => add(type)}>
            {word("button", type)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
  return (
    <Panel title={t("buttons.title")} actions={menu}>
      <Stack gap="sm">
        {buttons.length === 0 && <Text c="dimmed">{t("buttons.none")}</Text>}
        {buttons.map((button, i) => {
          const { key, type, target } = button;
          const at = `buttons.buttons[${i}]`;
          const input = (field: "text" | "target" | "example", label: string, ...faults: string[]) => (
            <TextInput
              label={label}
              value={button[field]}
              error={errorAt(...faults.map((fault) => at + fault))}
              onChange={(event) => onChange(buttons.with(i, { ...button, [field]: event.currentTarget.value }))}
            />
          );
          return (
            <Group key={key} gap="xs" wrap="nowrap" align="flex-start">
              <SimpleGrid
                flex={1}
                cols={{ base: 1, xs: type === "URL" || type === "PHONE_NUMBER" ? 2 : 1 }}
                spacing="sm"
              >
                {type === "COPY_CODE"
                  ? input("example", t("buttons.code"), "", ".example")
                  : input("text", word("button", type), "", ".type", ".text")}
                {type === "URL" && input("target", t("buttons.url"), ".url")}
                {type === "URL" && target.includes("{{") && input("example", t("buttons.urlExample"), ".example")}
                {type === "PHONE_NUMBER" && input("target", t("buttons.phone"), ".phone_number")}
              </SimpleGrid>
              <Group mt={29}>
                <RemoveButton label={t("buttons.remove")} onClick={() => onChange(buttons.toSpliced(i, 1))} />
              </Group>
            </Group>
          );
        })}
        {errorAt("buttons.buttons") && (
          <Text c="var(--bad)" fz="xs">
            {errorAt("buttons.buttons")}
          </Text>
        )}
      </Stack>
    </Panel>
  );
}
