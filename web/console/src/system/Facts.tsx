import { Group, Stack, Text } from "@mantine/core";

/** Names and their values, one to a line. Those without a value are left out. */
export function Facts({ of }: { of: [name: string, value?: string][] }) {
  return (
    <Stack component="dl" gap={6} m={0} fz={13}>
      {of
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <Group key={name} justify="space-between" align="baseline" wrap="nowrap">
            <Text component="dt" inherit c="dimmed">
              {name}
            </Text>
            <Text component="dd" inherit ta="right" style={{ overflowWrap: "anywhere", fontVariantLigatures: "none" }}>
              {value}
            </Text>
          </Group>
        ))}
    </Stack>
  );
}
