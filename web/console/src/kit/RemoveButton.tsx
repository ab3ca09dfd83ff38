import { ActionIcon } from "@mantine/core";
import { IconX } from "@tabler/icons-react";

/** Takes a row out of a form. */
export function RemoveButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <ActionIcon aria-label={label} title={label} onClick={onClick}>
      <IconX size={16} aria-hidden />
    </ActionIcon>
  );
}
