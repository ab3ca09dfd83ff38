import { Box, Button, Group, Stack, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { download } from "../../kit/download";
import { Notice } from "../builder/Notices";
import { useStudio } from "../builder/store";
import { useT } from "../texts";
import { useYaml } from "./useYaml";

export default function YamlView({ unreadable, onAhead }: { unreadable?: unknown; onAhead(ahead: boolean): void }) {
  const t = useT();
  const name = useStudio((studio) => studio.name);
  const { parent, fault, revert, text } = useYaml(unreadable, onAhead);
  return (
    <Stack gap={0} flex={1} miw={0}>
      <Box ref={parent} flex={1} mih={0} />
      {fault && (
        <Notice tone="bad" text={fault}>
          <Button size="compact-sm" variant="default" onClick={revert}>
            {t("yaml.revert")}
          </Button>
        </Notice>
      )}
      <Group px="md" py={6} justify="space-between" wrap="nowrap" style={{ borderTop: "1px solid var(--line)" }}>
        <Text c="dimmed" fz="xs">
          {t("yaml.hint")}
        </Text>
        <Button
          size="compact-sm"
          variant="subtle"
          flex="none"
          leftSection={<IconDownload size={16} aria-hidden />}
          onClick={() => download(`${name}.yaml`, new Blob([text()]))}
        >
          {t("yaml.download")}
        </Button>
      </Group>
    </Stack>
  );
}
