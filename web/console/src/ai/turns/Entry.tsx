import { Text } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { indented } from "../../kit/text";
import classes from "./turns.module.css";

interface Props {
  icon: Icon;
  title: string;
  /** Stands after the title: a name, or badges. */
  beside?: ReactNode;
  figures?: string;
  tone?: "ai" | "good" | "warn" | "bad";
  children?: ReactNode;
}

/** One stop of the timeline. */
export function Entry({ icon: Mark, title, beside, figures, tone, children }: Props) {
  return (
    <li className={classes.entry} data-tone={tone}>
      <span className={classes.mark}>
        <Mark size={16} aria-hidden />
      </span>
      <div className={classes.body}>
        <div className={classes.head}>
          <Text component="h3" fw={600}>
            {title}
          </Text>
          {beside}
          {figures && (
            <Text fz="xs" c="dimmed" ml="auto" className="tabular">
              {figures}
            </Text>
          )}
        </div>
        {children}
      </div>
    </li>
  );
}

/** What a program sent or was sent. */
export function Data({ label, text }: { label?: string; text?: string }) {
  if (!text) return null;
  return (
    <div>
      {label && (
        <Text fz="xs" c="dimmed" mb={2}>
          {label}
        </Text>
      )}
      <pre className={classes.data}>{indented(text)}</pre>
    </div>
  );
}
