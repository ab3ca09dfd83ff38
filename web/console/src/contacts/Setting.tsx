import { Box, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import kit from "../kit/kit.module.css";

/** A row that says how something stands, with the way to change it. */
export function Setting({ title, detail, children }: { title: ReactNode; detail: string; children: ReactNode }) {
  return (
    <Group component="li" className={kit.row} gap="xs">
      <Box flex="1 1 220px" miw={0}>
        <Text component="div" fw={560}>
          {title}
        </Text>
        <Text c="dimmed" fz={13} style={{ overflowWrap: "anywhere" }}>
          {detail}
        </Text>
      </Box>
      {children}
    </Group>
  );
}
