import { enclosed, number, quotedText, term } from "./syntax";

/** How each is written: A is the subject and B the value. They are tried in this order. */
export const comparisons = {
  like: "fold(A) == fold(B)",
  mentions: "fold(A) contains fold(B)",
  empty: '(A ?? "") == ""',
  filled: '(A ?? "") != ""',
  is: "A == B",
  isNot: "A != B",
  more: "A > B",
  least: "A >= B",
  less: "A < B",
  most: "A <= B",
  contains: "A contains B",
  lacks: "A not contains B",
  starts: "A startsWith B",
  ends: "A endsWith B",
  matches: "A matches B",
  has: "B in A",
  hasNot: "B not in A",
  yes: "A",
  no: "!A",
} as const;

export type Comparison = keyof typeof comparisons;

export interface Clause {
  subject: string;
  comparison: Comparison;
  /** As in a map of values: text is an expression. */
  value: unknown;
}

export interface Clauses {
  /** One true clause is enough. */
  any: boolean;
  clauses: Clause[];
}

export const blankClause: Clause = { subject: "", comparison: "is", value: '""' };

export const takesValue = (comparison: Comparison) => comparisons[comparison].includes("B");

const patterns = Object.entries(comparisons).map(([comparison, shape]) => {
  const source = shape
    .replace(/[()?]/g, "\\$&")
    .replace(/ ?([=!<>]=|[<>]) ?/, "\\s*$1\\s*")
    .replaceAll(" ", "\\s+")
    .replace(/[AB]/g, (slot) => (slot === "A" ? `(?<subject>${term})` : `(?<value>${quotedText}|${number}|${term})`));
  const joint = String.raw`(?:\s*(?<sign>&&|\|\|)\s*(?!$)|\s+(?<word>and|or)\s+|$)`;
  return { comparison: comparison as Comparison, pattern: new RegExp(`^${source}${joint}`, "u") };
});

const constants = new Map<string, unknown>([
  ["true", true],
  ["false", false],
  ["nil", null],
]);

function readValue(source = '""'): unknown {
  if (constants.has(source)) return constants.get(source);
  // One that would not be written back the same, such as a very long id, stays an expression.
  return String(Number(source)) === source ? Number(source) : source;
}

/** Undefined unless the condition is comparisons joined all by "and", or all by "or". */
export function readClauses(condition: string): Clauses | undefined {
  const clauses: Clause[] = [];
  const joints = new Set<boolean>();
  for (let rest = condition.trim(); rest; ) {
    const found = patterns.find(({ pattern }) => pattern.test(rest));
    const match = found?.pattern.exec(rest);
    const { subject, value, sign, word } = match?.groups ?? {};
    if (!found || !match || !subject || constants.has(subject)) return undefined;
    clauses.push({ subject, comparison: found.comparison, value: readValue(value) });
    if (sign || word) joints.add(sign === "||" || word === "or");
    rest = rest.slice(match[0].length);
  }
  return joints.size > 1 ? undefined : { any: joints.has(true), clauses };
}

function writeValue(value: unknown): string {
  if (typeof value !== "string") return value === null ? "nil" : JSON.stringify(value);
  return new RegExp(`^(?:${quotedText}|${number})$`, "u").test(value) ? value : enclosed(value.trim() || "nil");
}

/** Leaves out a clause that has no subject yet. */
export function writeClauses({ any, clauses }: Clauses): string {
  return clauses
    .filter(({ subject }) => subject.trim())
    .map(({ subject, comparison, value }) =>
      comparisons[comparison].replace(/[AB]/g, (slot) => (slot === "A" ? enclosed(subject.trim()) : writeValue(value))),
    )
    .join(any ? " || " : " && ");
}
