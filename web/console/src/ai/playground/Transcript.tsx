import { Alert, Button, Drawer, Loader, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconListSearch, IconMessageChatbot } from "@tabler/icons-react";
import { useFormat } from "../../i18n";
import { facts } from "../../kit/text";
import { EmptyState } from "../../ui";
import shared from "../ai.module.css";
import { microsInDollar } from "../api";
import { useT } from "../texts";
import { Reply } from "../turns/Reply";
import { Timeline } from "../turns/Timeline";
import { type Ending, elapsed, explain } from "../turns/wording";
import classes from "./playground.module.css";
import type { Exchange, Trial } from "./useTrial";

export function Transcript({ trial: { exchanges, pending, refusal, say, over } }: { trial: Trial }) {
  const t = useT();
  if (exchanges.length === 0 && !pending && !refusal)
    return (
      <EmptyState icon={IconMessageChatbot} title={t("playground.empty")} description={t("playground.emptyHint")} />
    );
  return (
    <div className={classes.scroll}>
      <div className={classes.log} role="log">
        {[...exchanges.entries()].map(([number, exchange]) => (
          <Turn
            key={number}
            {...exchange}
            tap={number === exchanges.length - 1 && !pending && !over ? say : undefined}
          />
        ))}
        {pending && (
          <>
            <Said text={pending} />
            <Loader type="dots" size="sm" color="gray" role="img" aria-label={t("playground.thinking")} />
          </>
        )}
        {refusal && (
          <Alert color="red" w="100%" p="sm" className={shared.written}>
            {refusal}
          </Alert>
        )}
      </div>
    </div>
  );
}

function Said({ text }: { text: string }) {
  return <div className={`${classes.said} ${shared.written}`}>{text}</div>;
}

function endingOf({ failure, queue, outcome }: Exchange["result"]): Ending {
  if (failure) return { outcome: "fellBack", reason: failure };
  if (queue) return { outcome: "handedOver", reason: queue };
  return outcome ? { outcome: "ended", reason: outcome } : { outcome: "answered" };
}

function Turn({ text, result, tap }: Exchange & { tap?(title: string): void }) {
  const t = useT();
  const format = useFormat();
  const [opened, { open, close }] = useDisclosure();
  const { detail, replies = [], failure, queue, note, agentChain, values = {} } = result;
  const ending = endingOf(result);
  const total = (field: "costMicros" | "durationMs") => detail.steps.reduce((sum, step) => sum + (step[field] ?? 0), 0);
  const remarks = [
    agentChain.length > 1 && agentChain.join(" → "),
    facts(...Object.entries(values).map(([name, value]) => `${name} = ${JSON.stringify(value)}`)),
    failure && queue && explain({ outcome: "handedOver", reason: queue }),
    note && t("playground.note", { note }),
  ].filter(Boolean);
  return (
    <>
      <Said text={text} />
      {[...replies.entries()].map(([number, reply]) => (
        <Reply key={number} reply={reply} formatted tap={tap} />
      ))}
      {ending.outcome !== "answered" && (
        <Text fz={13} c={failure ? "var(--bad)" : undefined} className={shared.written}>
          {explain(ending)}
        </Text>
      )}
      {remarks.length > 0 && (
        <Text fz="xs" c="dimmed" className={shared.written}>
          {remarks.join("\n")}
        </Text>
      )}
      <Button
        variant="subtle"
        size="compact-xs"
        ml={-4}
        leftSection={<IconListSearch size={14} aria-hidden />}
        onClick={open}
      >
        {facts(
          t("playground.steps", { count: detail.steps.length }),
          elapsed(total("durationMs"), format),
          format.dollars(total("costMicros") / microsInDollar),
        )}
      </Button>
      <Drawer
        {...{ opened }}
        onClose={close}
        position="right"
        size="lg"
        title={t("playground.stepsTitle")}
        closeButtonProps={{ "aria-label": t("playground.close") }}
      >
        <Timeline detail={detail} ending={ending} />
      </Drawer>
    </>
  );
}
