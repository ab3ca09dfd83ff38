/** Readers for JSON that a provider wrote: a part of the wrong type reads as empty, and never throws. */

export type Loose = Record<string, unknown>;

export function part(value: unknown, ...path: string[]): Loose {
  const here = typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Loose) : {};
  const [first, ...rest] = path;
  return first === undefined ? here : part(here[first], ...rest);
}

export function parts(value: unknown): Loose[] {
  return Array.isArray(value) ? value.map((item) => part(item)) : [];
}

export function text(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

/** Any value, for a person to read. */
export function readable(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value))
    return value.map(readable).join(value.some((item) => typeof item === "object") ? "\n\n" : ", ");
  return Object.entries(value)
    .map(([name, inner]) => `${name}: ${readable(inner)}`)
    .join("\n");
}
