import { quotedText } from "./syntax";

/** A text holds expressions in {{ }}. */
export type Sort = "text" | "expression";

const wordBefore = /[\p{L}\p{Nd}_.]*$/u;
const wordAfter = /^[\p{L}\p{Nd}_.]*/u;
const closedQuotes = new RegExp(quotedText, "gu");

/** The expression up to the caret, or undefined in plain text. */
function expressionBefore(sort: Sort, before: string): string | undefined {
  if (sort === "expression") return before;
  const opened = before.lastIndexOf("{{");
  return opened > before.lastIndexOf("}}") ? before.slice(opened + 2) : undefined;
}

/** The name being typed: "" right after {{, and undefined where no name is. */
export function typedName(sort: Sort, text: string, caret: number): string | undefined {
  const source = expressionBefore(sort, text.slice(0, caret));
  if (source === undefined || /["']/.test(source.replace(closedQuotes, ""))) return undefined;
  const name = wordBefore.exec(source)?.[0] ?? "";
  if (name === "") return sort === "text" && source.trim() === "" ? "" : undefined;
  return /^\d/.test(name) ? undefined : name;
}

/** Puts a name or a call at the caret, in place of what was typed of it, with the braces that it lacks. */
export function complete(sort: Sort, text: string, caret: number, code: string): { text: string; caret: number } {
  let [before, after] = [text.slice(0, caret), text.slice(caret)];
  let closing = "";
  if (expressionBefore(sort, before) === undefined) {
    before += "{{ ";
    closing = " }}";
  } else {
    before = before.replace(wordBefore, "").replace(/\{\{$/, "{{ ");
    const isClosed = sort === "expression" || /^(?:(?!\{\{).)*\}\}/s.test(after);
    if (isClosed) after = after.replace(wordAfter, "");
    else closing = " }}";
  }
  const end = code.endsWith("()") ? code.length - 1 : code.length + closing.length;
  return { text: before + code + closing + after, caret: before.length + end };
}
