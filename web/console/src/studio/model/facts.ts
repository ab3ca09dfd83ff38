import { isLongInteger } from "../../api/json";
import { isRecord } from "../../kit/findings";

/** One value of a block or flow, under the names of the fields that lead to it. */
export interface Fact {
  fields: string[];
  value: string;
}

/** Everything that a part of a flow says, but for where it stands, in an order that does not depend on how it was written. */
export function factsOf(part: unknown, fields: string[] = []): Fact[] {
  if (Array.isArray(part)) return part.flatMap((item) => factsOf(item, fields));
  if (part === undefined) return [];
  if (!isRecord(part) || isLongInteger(part))
    return [{ fields, value: typeof part === "string" ? part : JSON.stringify(part) }];
  const entries = Object.entries(part).filter(([key]) => fields.length > 0 || key !== "position");
  // `input: {}` says something by being there.
  if (entries.length === 0 && fields.at(-1) === "input") return [{ fields, value: "" }];
  return entries.sort(([a], [b]) => a.localeCompare(b)).flatMap(([key, item]) => factsOf(item, [...fields, key]));
}
