import { quote, quotedText, term, unquote } from "./syntax";

// A value has no {{ }}, so "Hi {{ name }}" is stored as the expression "Hi " + jsonText(name).

const placeholder = /\{\{\s*([^{}\s][^{}]*)\}\}/;
const piece = new RegExp(String.raw`(?:(${quotedText})|jsonText\((${term})\))(?: \+ (?!$)|$)`, "guy");

export function textToExpression(text: string): string {
  const pieces = text.split(placeholder).flatMap((part, i) => {
    if (i % 2 === 1) return [`jsonText(${part.trim()})`];
    return part ? [quote(part)] : [];
  });
  return pieces.join(" + ") || '""';
}

/** Undefined if the expression is no such text. */
export function expressionToText(source: string): string | undefined {
  let text = "";
  let read = 0;
  for (const [all, literal, name] of source.matchAll(piece)) {
    const part = literal ? unquote(literal) : `{{ ${name} }}`;
    // Braces that were written inside quotes are meant as they are.
    if (part === undefined || (literal && placeholder.test(part))) return undefined;
    text += part;
    read += all.length;
  }
  return source && read === source.length ? text : undefined;
}
