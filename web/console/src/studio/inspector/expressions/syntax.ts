// The few shapes of expression that forms can show as something simpler. Each constant is a pattern's source.

const word = String.raw`[\p{L}_][\p{L}\p{Nd}_]*`;
export const quotedText = String.raw`(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')`;
export const number = String.raw`-?\d+(?:\.\d+)?`;
const reference = String.raw`${word}(?:\??\.${word})*`;
/** A variable, a field of one, or a call with one argument, such as len(items). */
export const term = String.raw`(?:${word}\((?:${reference}|${quotedText})\)|${reference})`;

export const whole = (pattern: string) => new RegExp(`^(?:${pattern})$`, "u");

const reserved = new Set(
  "input contact channel now error true false nil not and or in if else let matches contains startsWith endsWith".split(
    " ",
  ),
);
const wordAlone = whole(word);
const termAlone = whole(term);

export const isWord = (text: string) => wordAlone.test(text);
export const isTerm = (source: string) => termAlone.test(source);
export const isVariableName = (name: string) => isWord(name) && !reserved.has(name);
export const isComputed = (text: string) => text.includes("{{");

/** So that it binds as one beside an operator. */
export const enclosed = (source: string) => (isTerm(source) ? source : `(${source})`);

/** expr reads every escape that JSON writes. */
export const quote = (text: string) => JSON.stringify(text);

/** The text of a literal, unless it has an escape that only expr knows. */
export function unquote(source: string): string | undefined {
  if (/^'[^'\\\n]*'$/.test(source)) return source.slice(1, -1);
  if (!source.startsWith('"')) return undefined;
  try {
    return JSON.parse(source);
  } catch {
    return undefined;
  }
}
