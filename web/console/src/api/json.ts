// JSON in which an integer past 2^53, such as an id in a tool's body, keeps its digits as a bigint.

declare global {
  interface JSON {
    rawJSON?(text: string): unknown;
  }
}

export function parseExactly(text: string): unknown {
  return JSON.parse(text, (_, value, { source = "" }: { source?: string } = {}) =>
    !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? BigInt(source) : value,
  );
}

export function stringifyExactly(value: unknown, indent?: number): string {
  return JSON.stringify(value, (_, item) => (typeof item === "bigint" ? JSON.rawJSON?.(String(item)) : item), indent);
}
