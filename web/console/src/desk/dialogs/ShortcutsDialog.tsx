import { Group, Kbd, Modal, SimpleGrid, Text } from "@mantine/core";
import { type Shortcut, shortcuts } from "../shortcuts";
import { useT } from "../texts";
import { useFocusBack } from "./focus";

export function ShortcutsDialog({ onClose }: { onClose(): void }) {
  const t = useT();
  useFocusBack();
  const alt = /Mac|iP/.test(navigator.userAgent) ? "⌥" : "Alt";
  const rows: [string, ...string[]][] = [
    ...(Object.keys(shortcuts) as Shortcut[]).map((name): [string, string, string] => [
      t(`shortcut.${name}`),
      alt,
      shortcuts[name],
    ]),
    [t("shortcut.send"), "Enter"],
    [t("shortcut.newLine"), "Shift", "Enter"],
    [t("shortcut.canned"), "/"],
    [t("shortcut.confirm"), "Ctrl", "Enter"],
    [t("shortcut.help"), "?"],
  ];
  return (
    <Modal
      opened
      onClose={onClose}
      title={t("shortcut.title")}
      size={680}
      closeButtonProps={{ "aria-label": t("dismiss") }}
    >
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing={40} verticalSpacing={10}>
        {rows.map(([what, ...keys]) => (
          <Group key={what} gap={4} wrap="nowrap">
            <Text size="sm" flex={1}>
              {what}
            </Text>
            {keys.map((key) => (
              <Kbd key={key}>{key}</Kbd>
            ))}
          </Group>
        ))}
      </SimpleGrid>
    </Modal>
  );
}
