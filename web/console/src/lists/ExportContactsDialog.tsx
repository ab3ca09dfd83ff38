import { Button, Group, Modal, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useFormat } from "../i18n";
import { useT } from "./texts";

interface Props {
  opened: boolean;
  onClose(): void;
  /** The contact list's. */
  filter?: object;
  /** How many contacts meet it, if that is known. */
  count?: number;
}

/** Downloads the contacts that a filter selects. */
export function ExportContactsDialog({ opened, onClose, filter = {}, count }: Props) {
  const t = useT();
  const { number } = useFormat();
  return (
    <Modal opened={opened} onClose={onClose} title={t("export.title")} withCloseButton={false}>
      <Text>{count === undefined ? t("export.listed") : t("export.counted", { count, rows: number(count) })}</Text>
      <Text c="dimmed" mt="xs">
        {t("export.hint")}
      </Text>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={onClose}>
          {t("export.cancel")}
        </Button>
        <Button
          component="a"
          href={`/api/v1/contacts/export?${new URLSearchParams({ filter: JSON.stringify(filter) })}`}
          download
          leftSection={<IconDownload size={16} aria-hidden />}
          onClick={onClose}
        >
          {t("export.download")}
        </Button>
      </Group>
    </Modal>
  );
}
