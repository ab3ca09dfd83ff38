import { fromRows, toRows } from "../../kit/Rows";

const namePattern = String.raw`[\p{L}_][\p{L}\p{Nd}_]*`;
const anyPlaceholder = new RegExp(String.raw`\{\{\s*(secrets\.)?(${namePattern})\s*\}\}`, "gu");

export const validName = new RegExp(`^${namePattern}$`, "u");

export function placeholder(name: string): string {
  return `{{ ${name} }}`;
}

/** The parameters and secrets that a text names, each once. */
export function namedIn(text: string) {
  const found = [...text.matchAll(anyPlaceholder)];
  const names = (secret: boolean) => [
    ...new Set(found.filter(([, prefix]) => Boolean(prefix) === secret).map(([, , name = ""]) => name)),
  ];
  return { parameters: names(false), secrets: names(true) };
}

/** The secret whose placeholder is the whole text. */
export function secretIn(text: string): string {
  const [whole, prefix, name = ""] = [...text.matchAll(anyPlaceholder)][0] ?? [];
  return prefix && whole === text ? name : "";
}

/** A field of the query, the headers or a body, whose value may hold placeholders. */
export interface Pair {
  key: string;
  name: string;
  value: string;
}

export function toPairs(fields?: Record<string, string>): Pair[] {
  return toRows(fields, (value) => ({ value }));
}

export function fromPairs(pairs: Pair[]) {
  return fromRows(pairs, ({ value }) => value) as Record<string, string>;
}
