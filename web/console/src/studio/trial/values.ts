/** A value as somebody would type it: text bare, unless it would then be read as something else. */
export function written(value: unknown): string {
  return typeof value === "string" && value !== "" && read(value) === value ? value : JSON.stringify(value);
}

/** What was typed: a number, true, a list or a map if it is one in JSON, and otherwise text. */
export function read(typed: string): unknown {
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

export function listed(values: Record<string, unknown> = {}): string {
  return Object.entries(values)
    .map(([name, value]) => `${name} = ${written(value)}`)
    .join(", ");
}

/** A span as flows write it. */
export function span(milliseconds: number): string {
  const seconds = Math.max(1, Math.ceil(milliseconds / 1000));
  const parts = { h: Math.floor(seconds / 3600), m: Math.floor(seconds / 60) % 60, s: seconds % 60 };
  return Object.entries(parts)
    .map(([unit, amount]) => (amount ? `${amount}${unit}` : ""))
    .join("");
}
