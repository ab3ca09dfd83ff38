import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, ok } from "../api";
import { findText } from "../i18n/texts";
import { type Draft, submissionOf } from "./draft";

export interface Fault {
  /** The editor's own: "name", "body.text", "body.example", "buttons.buttons[1].url". */
  field: string;
  rule: string;
  message: string;
}

/** What is only unfinished is not pointed at while somebody is still writing. */
const unfinished = ["required", "example", "file"];

/** Asks the server, which alone knows Meta's rules. */
export async function check(name: string, draft: Draft, signal?: AbortSignal): Promise<Fault[]> {
  const body = submissionOf(draft);
  const { faults } = await ok(
    api.POST("/channels/{name}/templates/check", { params: { path: { name } }, body, signal }),
  );
  return faults.map(({ field, rule, message }) => ({
    field: field
      .replace(/^components\[(\d+)\]/, (_, i) => body.components[Number(i)]?.type.toLowerCase() ?? "")
      .replace(/\.example\..*/, ".example"),
    rule,
    message,
  }));
}

export type ErrorAt = (...fields: string[]) => string | undefined;

/** Gives the faults of a field, in the user's language. */
export function useFaults(channel: string, draft: Draft, submitted: boolean): ErrorAt {
  const [settled] = useDebouncedValue(draft, 300);
  const { data = [] } = useQuery({
    queryKey: ["template-check", channel, settled],
    queryFn: ({ signal }) => check(channel, settled, signal),
    placeholderData: keepPreviousData,
    gcTime: 0,
    meta: { still: true },
  });
  const shown = data.filter(
    ({ rule }) => submitted || !(unfinished.includes(rule) || (rule === "name" && !settled.name)),
  );
  return (...fields) => {
    const found = shown.filter(({ field }) => fields.includes(field));
    return (
      [...new Set(found.map(({ rule, message }) => findText(`templateRules.${rule}`) ?? message))].join(" ") ||
      undefined
    );
  };
}
