declare global {
  interface JSON {
    rawJSON?(text: string): unknown;
  }
}

/** JSON.parse, except that an integer too long for JavaScript is written back with all its digits. */
export function parseExactly(text: string): unknown {
  return JSON.parse(text, (_, value, context?: { source?: string }) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) && context?.source && JSON.rawJSON
      ? JSON.rawJSON(context.source)
      : value,
  );
}
