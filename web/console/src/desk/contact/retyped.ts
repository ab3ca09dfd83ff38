/** A number stays a number, and a yes or no stays one, for the flows that compare them. Null removes a field. */
export function retyped(typed: string, old: unknown): unknown {
  if (!typed) return null;
  if (typeof old === "number" && Number.isFinite(Number(typed))) return Number(typed);
  return typeof old === "boolean" && ["true", "false"].includes(typed) ? typed === "true" : typed;
}
