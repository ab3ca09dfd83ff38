import { Group, Stack, Text } from "@mantine/core";
import { IconFileCode } from "@tabler/icons-react";
import type { Dispatch, SetStateAction } from "react";
import { useFormat } from "../../i18n";
import { DropZone } from "../../kit/DropZone";
import { RemoveButton } from "../../kit/RemoveButton";
import { Panel } from "../../ui";
import { type Chosen, choose } from "./api";
import { useT } from "./texts";

export function Files({ chosen, onChange }: { chosen: Chosen[]; onChange: Dispatch<SetStateAction<Chosen[]>> }) {
  const t = useT();
  const { bytes } = useFormat();
  const without = (all: Chosen[], gone: Chosen) => all.filter(({ id }) => id !== gone.id);
  const add = (added: Chosen) => onChange((all) => [...without(all, added), added]);
  return (
    <Panel title={t("files.title")}>
      <Stack gap="xs">
        <DropZone
          multiple
          accept=".json,application/json"
          title={t("files.drop")}
          hint={t("files.hint")}
          onFile={(file) => add(choose(file))}
        />
        {chosen.map((one) => (
          <Group key={one.id} gap="xs" wrap="nowrap">
            <IconFileCode size={18} color="var(--accent)" style={{ flex: "none" }} aria-hidden />
            <Text truncate>{one.file.name}</Text>
            <Text fz="xs" c="dimmed" flex="none" mr="auto">
              {bytes(one.file.size)}
            </Text>
            <RemoveButton
              label={t("files.remove", { name: one.file.name })}
              onClick={() => onChange((all) => without(all, one))}
            />
          </Group>
        ))}
      </Stack>
    </Panel>
  );
}
