import { Stack, Text } from "@mantine/core";
import { IconChevronRight } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import classes from "./fold.module.css";

interface Props {
  title: string;
  /** What is inside, in a few words. */
  summary?: string;
  /** Opens it, so that no fault is hidden. */
  faulty?: boolean;
  /** A card of its own, in place of a line among others. */
  card?: boolean;
  children: ReactNode;
}

/** What is one click away. It is drawn only while open. */
export function Fold({ title, summary, faulty, card, children }: Props) {
  const [open, setOpen] = useState(false);
  if (faulty && !open) setOpen(true);
  return (
    <div className={classes.fold} data-card={card}>
      <button type="button" className="mantine-focus-auto" aria-expanded={open} onClick={() => setOpen(!open)}>
        <IconChevronRight size={card ? 16 : 14} aria-hidden />
        <span className={classes.foldTitle}>{title}</span>
        {summary && (
          <Text span truncate c="dimmed" fz={13}>
            {summary}
          </Text>
        )}
      </button>
      {open && <Stack gap={card ? "md" : "xs"}>{children}</Stack>}
    </div>
  );
}
