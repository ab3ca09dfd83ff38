import { Badge, Text } from "@mantine/core";
import { IconAlertTriangle, IconFlag, IconMessage, IconUser } from "@tabler/icons-react";
import type { Schema } from "../../api";
import { Fold } from "../../kit/Fold";
import { facts } from "../../kit/text";
import shared from "../ai.module.css";
import { useT } from "../texts";
import { Data, Entry } from "./Entry";
import { Reply } from "./Reply";
import { Step } from "./Step";
import classes from "./turns.module.css";
import { type Ending, explain, wasSent } from "./wording";

type Item = Schema<"Item">;

/** A turn from what the customer said to how it ended. */
export function Timeline({
  detail: { prompt, steps, replies = [] },
  ending,
}: {
  detail: Schema<"Detail">;
  ending: Ending;
}) {
  const t = useT();
  const sent = wasSent(ending);
  const failed = ending.outcome === "fellBack";
  return (
    <ol className={classes.timeline} aria-label={t("turns.timeline")}>
      <Prompt items={prompt} />
      {[...steps.entries()].map(([number, step]) => (
        <Step key={number} step={step} />
      ))}
      {ending.outcome !== "answered" && (
        <Entry
          icon={failed ? IconAlertTriangle : IconFlag}
          tone={failed ? "bad" : undefined}
          title={t(`turns.outcomes.${ending.outcome}`)}
        >
          <Text className={shared.written}>{explain(ending)}</Text>
        </Entry>
      )}
      {replies.length > 0 && (
        <Entry
          icon={IconMessage}
          tone={sent ? "good" : "warn"}
          title={t("turns.replies", { count: replies.length })}
          beside={
            <Badge color={sent ? "green" : "yellow"}>
              {t(sent ? "turns.sent" : "turns.unsent", { count: replies.length })}
            </Badge>
          }
        >
          {[...replies.entries()].map(([number, reply]) => (
            <Reply key={number} reply={reply} />
          ))}
        </Entry>
      )}
    </ol>
  );
}

function Prompt({ items }: { items: Item[] }) {
  const t = useT();
  const fresh = items.findLastIndex(({ kind }) => kind !== "user") + 1;
  return (
    <Entry icon={IconUser} title={t("turns.said")}>
      {fresh > 0 && (
        <Fold title={t("turns.history", { count: fresh })}>
          {[...items.slice(0, fresh).entries()].map(([number, item]) => (
            <Earlier key={number} item={item} />
          ))}
        </Fold>
      )}
      {[...items.slice(fresh).entries()].map(([number, item]) => (
        <div key={number} className={`${classes.reply} ${shared.written}`}>
          {wordsOf(item)}
        </div>
      ))}
    </Entry>
  );
}

function wordsOf({ text, files = [] }: Item): string {
  return [...files.map(({ name, mimeType }) => `[${name || mimeType}]`), text].filter(Boolean).join("\n");
}

function Earlier({ item }: { item: Item }) {
  const t = useT();
  const label = facts(t(`turns.items.${item.kind}`), item.name);
  if (item.kind === "call" || item.kind === "output") return <Data label={label} text={item.arguments ?? item.text} />;
  return (
    <div className={`${shared.passage} ${shared.written}`}>
      <Text fz="xs" c="dimmed">
        {label}
      </Text>
      <Text fz={13}>{wordsOf(item)}</Text>
    </div>
  );
}
