import { createContext, type ReactNode, use, useMemo } from "react";
import { useDesk } from "../../../api";
import { useVocabulary } from "../../../contacts/api";
import { isRecord } from "../../../kit/findings";
import { fold } from "../../../kit/text";
import { useResources } from "../../../resources/api";
import { useStudio } from "../../builder/store";
import { useT } from "../texts";
import { en } from "../texts/en";
import { isWord, quote } from "./syntax";

export interface Completion {
  /** What is inserted. A function whose arguments are still to be typed ends in (). */
  code: string;
  hint: string;
}

export const Completions = createContext<Completion[]>([]);

export const useCompletions = () => use(Completions);

const keysOf = <Key extends string>(texts: Record<Key, string>) => Object.keys(texts) as Key[];

/** Gathers, once for a form, all that an expression can name. */
export function OfferCompletions({ children }: { children: ReactNode }) {
  const t = useT();
  const variables = useStudio(({ definition }) => definition.variables);
  const { fields } = useVocabulary();
  const hours = useResources("Hours").data;
  const queues = useDesk().data?.queues;
  const completions = useMemo(() => {
    const own = Object.entries(variables ?? {}).flatMap(([name, first]) => [
      name,
      ...Object.keys(isRecord(first) ? first : {})
        .filter(isWord)
        .map((field) => `${name}.${field}`),
    ]);
    return [
      ...own.map((code) => ({ code, hint: t("completion.variable") })),
      ...keysOf(en.names).map((name) => ({ code: name.replace("_", "."), hint: t(`names.${name}`) })),
      ...fields.filter(isWord).map((name) => ({ code: `contact.fields.${name}`, hint: t("completion.field") })),
      ...(hours ?? []).map(({ name }) => ({ code: `isOpen(${quote(name)})`, hint: t("functions.isOpen") })),
      ...(queues ?? []).map(({ name }) => ({ code: `queueOpen(${quote(name)})`, hint: t("functions.queueOpen") })),
      ...keysOf(en.functions).map((name) => ({ code: `${name}()`, hint: t(`functions.${name}`) })),
    ];
  }, [t, variables, fields, hours, queues]);
  return <Completions value={completions}>{children}</Completions>;
}

const maxShown = 120;

/** Those that start with what was typed, and then those that hold it. None if it is whole, and part of no other. */
export function matching(all: Completion[], typed: string): Completion[] {
  const sought = fold(typed);
  const rank = ({ code }: Completion) => (code === typed ? 0 : fold(code).startsWith(sought) ? 1 : 2);
  const found = all
    .filter(({ code }) => fold(code).includes(sought))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, maxShown);
  return found.length === 1 && found[0]?.code === typed ? [] : found;
}
