// JSON in which an integer past 2^53, such as an id in a tool's body, keeps its digits, as {rawJSON: "123…"}.

declare global {
  interface JSON {
    rawJSON?(text: string): unknown;
  }
}

const integer = /^-?\d+$/;

export function isLongInteger(value: unknown): value is { rawJSON: string } {
  return typeof value === "object" && value !== null && "rawJSON" in value && integer.test(String(value.rawJSON));
}

export function parseExactly(text: string): unknown {
  return JSON.parse(text, (_, value, { source = "" }: { source?: string } = {}) =>
    !Number.isSafeInteger(value) && integer.test(source) && JSON.rawJSON ? JSON.rawJSON(source) : value,
  );
}

/** JSON.stringify will do, except for what has been through a form, which makes plain copies of such numbers. */
export function stringifyExactly(value: unknown, indent?: number): string {
  return JSON.stringify(value, (_, item) => (isLongInteger(item) ? JSON.rawJSON?.(item.rawJSON) : item), indent);
}
