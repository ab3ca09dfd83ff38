import { Progress, Stack, Text } from "@mantine/core";

/** Work under way. Without a `share`, nobody knows how much is left. */
export function Meter({ label, share }: { label: string; share?: number }) {
  return (
    <Stack gap={6} role="status">
      <Text fz={13} c="dimmed" className="tabular">
        {label}
      </Text>
      <Progress value={100 * (share ?? 1)} animated={share === undefined} aria-label={label} />
    </Stack>
  );
}
