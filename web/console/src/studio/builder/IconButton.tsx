import { ActionIcon, Tooltip } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";

interface Props {
  label: string;
  icon: Icon;
  onClick(): unknown;
  disabled?: boolean;
  pressed?: boolean;
}

export function IconButton({ label, icon: Mark, onClick, disabled, pressed }: Props) {
  return (
    <Tooltip label={label}>
      <ActionIcon
        size={32}
        aria-label={label}
        aria-pressed={pressed}
        disabled={disabled}
        onClick={() => onClick()}
        {...(pressed && { variant: "light", color: "brand" })}
        {...(disabled && { bg: "transparent" })}
      >
        <Mark size={18} aria-hidden />
      </ActionIcon>
    </Tooltip>
  );
}
