import { ActionIcon, Tooltip } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";

interface Props {
  icon: Icon;
  label: string;
  onClick(): void;
  /** Set on a tool that stays on or off. */
  pressed?: boolean;
  variant?: "subtle" | "default";
  size?: number;
  className?: string;
}

/** A button that is only an icon, and so has its name in a tooltip. */
export function Tool({ icon: Glyph, label, pressed, variant = "subtle", size = 32, ...others }: Props) {
  return (
    <Tooltip label={label}>
      <ActionIcon
        variant={pressed ? "light" : variant}
        color={pressed ? "brand" : "gray"}
        size={size}
        aria-label={label}
        aria-pressed={pressed}
        {...others}
      >
        <Glyph size={Math.round(size * 0.56)} />
      </ActionIcon>
    </Tooltip>
  );
}
