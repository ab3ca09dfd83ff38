import { Button, Group, Input, Stack, TextInput } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useState } from "react";
import { RemoveButton } from "../../kit/RemoveButton";
import { useT } from "./texts";
import { read, written } from "./values";

interface Props {
  label: string;
  /** Read once. */
  initial?: Record<string, unknown>;
  onChange(values: Record<string, unknown>): void;
}

/** Names and their values. A row with no name is left out. */
export function PairsField({ label, initial = {}, onChange }: Props) {
  const t = useT();
  const [rows, setRows] = useState(() =>
    Object.entries(initial).map(([name, value]) => ({ name, value: written(value) })),
  );
  const change = (next: typeof rows) => {
    setRows(next);
    onChange(
      Object.fromEntries(next.filter(({ name }) => name.trim()).map(({ name, value }) => [name.trim(), read(value)])),
    );
  };
  return (
    <Input.Wrapper
      label={label}
      labelElement="div"
      description={rows.length > 0 && t("pairs.hint")}
      role="group"
      aria-label={label}
    >
      <Stack gap={6} mt={5} align="flex-start">
        {rows.map((row, index) => (
          <Group key={index} gap={6} wrap="nowrap" w="100%">
            {(["name", "value"] as const).map((part) => (
              <TextInput
                key={part}
                flex={1}
                aria-label={t(`pairs.${part}`)}
                placeholder={t(`pairs.${part}`)}
                value={row[part]}
                onChange={(event) => change(rows.with(index, { ...row, [part]: event.target.value }))}
              />
            ))}
            <RemoveButton label={t("pairs.remove")} onClick={() => change(rows.toSpliced(index, 1))} />
          </Group>
        ))}
        <Button
          size="compact-sm"
          variant="subtle"
          leftSection={<IconPlus size={14} />}
          onClick={() => change([...rows, { name: "", value: "" }])}
        >
          {t("pairs.add")}
        </Button>
      </Stack>
    </Input.Wrapper>
  );
}
