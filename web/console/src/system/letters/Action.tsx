import { type ButtonProps, List } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";
import { api, ok, problemMessage, type Schema } from "../../api";
import { useFormat } from "../../i18n";
import { ConfirmButton } from "../../kit/ConfirmButton";
import { texts, useT } from "../texts";

type Choice = Schema<"DeadLetterChoice">;

/** The most ids that the API takes at once. */
const idsPerCall = 500;

/** Some letters were left as they were. */
class Refused extends Error {
  constructor(
    readonly done: number,
    readonly reasons: string[],
  ) {
    super();
  }
}

async function toTheEnd(verb: Props["verb"], choice: Choice): Promise<void> {
  // Ids sort by age, and the oldest go first.
  const ids = [...(choice.ids ?? [])].sort();
  const reasons: string[] = [];
  let done = 0;
  let cursor: string | undefined;
  do {
    const body = choice.all ? { ...choice, cursor } : { ids: ids.splice(0, idsPerCall) };
    const part = await ok(api.POST(`/dead-letters/${verb}`, { body }));
    done += part.done;
    reasons.push(...part.refused.map(({ reason }) => reason));
    cursor = part.next ?? undefined;
  } while (cursor || ids.length > 0);
  if (reasons.length > 0) throw new Refused(done, reasons);
}

const knownReasons = { noEvent: "holds no event", expired: "session has expired", missing: "no dead letter" } as const;

function reasonText(reason: string): string {
  const known = (Object.keys(knownReasons) as (keyof typeof knownReasons)[]).find((key) =>
    reason.includes(knownReasons[key]),
  );
  return known ? texts(`letters.reasons.${known}`) : reason;
}

function explain(error: unknown) {
  if (!(error instanceof Refused)) return problemMessage(error);
  return (
    <>
      {texts("letters.refused", { done: error.done, refused: error.reasons.length })}
      <List fz="inherit" mt={4}>
        {[...new Set(error.reasons)].map((reason) => (
          <List.Item key={reason}>{reasonText(reason)}</List.Item>
        ))}
      </List>
    </>
  );
}

interface Props extends ButtonProps {
  verb: "replay" | "discard";
  label: string;
  choice: Choice;
  /** How many letters the choice takes in. */
  count: number;
  onDone?(): unknown;
}

/** Replays or discards letters, after asking. */
export function Action({ verb, choice, count, onDone, ...button }: Props) {
  const t = useT();
  const format = useFormat();
  const queries = useQueryClient();
  async function act() {
    try {
      await toTheEnd(verb, choice);
      await onDone?.();
    } finally {
      void queries.invalidateQueries({ queryKey: ["dead-letters"] });
    }
  }
  return (
    <ConfirmButton
      {...(verb === "replay" && { c: undefined, harmless: true })}
      {...button}
      question={t(`letters.${verb}.question`, { count, amount: format.number(count) })}
      consequence={t(`letters.${verb}.consequence`)}
      done={t(`letters.${verb}.done`)}
      act={act}
      explain={explain}
    />
  );
}
