import { Stack, Text } from "@mantine/core";
import { facts } from "../kit/text";
import classes from "./ai.module.css";

interface Passage {
  knowledge?: string;
  document: string;
  heading?: string;
  text: string;
}

/** What a search of knowledge found, the best first. */
export function Passages({ passages }: { passages: Passage[] }) {
  return (
    <Stack gap="sm">
      {[...passages.entries()].map(([rank, { knowledge, document, heading, text }]) => (
        <div key={rank} className={`${classes.passage} ${classes.written}`}>
          <Text fz="xs" c="dimmed">
            {facts(knowledge, document, heading)}
          </Text>
          <Text fz={13}>{text}</Text>
        </div>
      ))}
    </Stack>
  );
}
