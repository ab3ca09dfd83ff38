import { Button, Group, Text } from "@mantine/core";
import { IconPaperclip } from "@tabler/icons-react";
import type { Schema } from "../../api";
import { RichText } from "../../desk/content/RichText";
import shared from "../ai.module.css";
import classes from "./turns.module.css";

interface Props {
  reply: Schema<"Content">;
  /** Its text has a channel's marks, which are applied. Otherwise it is shown as the model wrote it. */
  formatted?: boolean;
  tap?(title: string): void;
}

export function Reply({ reply: { text, media, buttons = [] }, formatted, tap }: Props) {
  return (
    <div className={`${classes.reply} ${shared.written}`}>
      {media && (
        <Group gap={6} wrap="nowrap" c="dimmed">
          <IconPaperclip size={16} aria-hidden />
          <Text fz={13}>{media.filename ?? media.url}</Text>
        </Group>
      )}
      {formatted ? <RichText text={text} /> : text}
      {buttons.length > 0 && (
        <Group gap={6} mt={8} mb={4}>
          {buttons.map(({ id, title }) => (
            <Button
              key={id}
              variant="default"
              size="compact-sm"
              disabled={!tap}
              className={classes.option}
              onClick={() => tap?.(title)}
            >
              {title}
            </Button>
          ))}
        </Group>
      )}
    </div>
  );
}
