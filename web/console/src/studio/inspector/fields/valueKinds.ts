import { parseExactly } from "../../../api/json";
import { isRecord } from "../../../kit/findings";
import { expressionToText } from "../expressions/joinedText";
import { isTerm } from "../expressions/syntax";
import { asText, isNumber } from "../form/tree";

export type Kind = "text" | "number" | "boolean" | "variable" | "expression" | "list" | "map" | "nothing";

/** Where text is an expression. */
export const valueKinds: Kind[] = ["text", "number", "boolean", "variable", "expression", "list", "map", "nothing"];
/** Where all is taken as it is: a variable's first value, and whatever is inside a list or map. */
export const literalKinds: Kind[] = ["text", "number", "boolean", "list", "map", "nothing"];

export const isLiteral = (kinds: Kind[]) => !kinds.includes("variable");

/** A long id keeps all its digits. */
export function readNumber(text: string): number | undefined {
  if (/^-?[1-9]\d*$/.test(text)) return parseExactly(text) as number;
  return text.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

export function kindOf(value: unknown, kinds: Kind[]): Kind {
  if (isNumber(value)) return "number";
  if (typeof value === "boolean") return "boolean";
  if (Array.isArray(value)) return "list";
  if (isRecord(value)) return "map";
  if (typeof value !== "string") return "nothing";
  if (isLiteral(kinds) || expressionToText(value) !== undefined) return "text";
  return isTerm(value) && !/^(true|false|nil)$/.test(value) ? "variable" : "expression";
}

/** The value to start a kind with, which keeps what it can of the one before. */
export function convert(value: unknown, to: Kind, kinds: Kind[]): unknown {
  const from = kindOf(value, kinds);
  const text = from === "text" && !isLiteral(kinds) ? expressionToText(value as string) : value;
  const words = from === "text" || from === "number" ? asText(text) : "";
  switch (to) {
    case "text":
      return isLiteral(kinds) ? words : JSON.stringify(words);
    case "number":
      return readNumber(words) ?? 0;
    case "boolean":
      return true;
    case "variable":
      return typeof value === "string" && isTerm(value) ? value : "";
    case "expression":
      if (typeof value === "string") return value === '""' ? "" : value;
      return words;
    case "list":
      return [];
    case "map":
      return {};
    case "nothing":
      return null;
  }
}
