import { Badge } from "@mantine/core";

/** A word that marks a ticket in a list. */
export function Flag({ tone, text }: { tone: "bad" | "warn" | "ai"; text: string }) {
  return (
    <Badge component="span" size="sm" px={6} flex="none" c={`var(--${tone})`} bg={`var(--${tone}-soft)`}>
      {text}
    </Badge>
  );
}
