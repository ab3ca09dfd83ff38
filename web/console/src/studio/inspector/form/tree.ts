import { isLongInteger } from "../../../api/json";
import type { Path } from "../../model/exits";

type Tree = Record<string | number, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null;

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((tree, step) => (isTree(tree) && Object.hasOwn(tree, step) ? tree[step] : undefined), root);
}

/** Sets one field, or with undefined deletes it. A late edit of what has been removed does not bring it back. */
export function putAt(root: unknown, path: Path, value: unknown): void {
  const holder = valueAt(root, path.slice(0, -1));
  const field = path.at(-1);
  if (!isTree(holder) || field === undefined) return;
  if (value === undefined) delete holder[field];
  else holder[field] = value;
}

/** What an optional field means by being absent. */
export function isEmpty(value: unknown): boolean {
  return value === undefined || value === "" || value === false || (isTree(value) && Object.keys(value).length === 0);
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, i) => String(step) === String(path[i]));
}

/** An integer too long for JavaScript is held as raw JSON. */
export const isNumber = (value: unknown) => typeof value === "number" || isLongInteger(value);

/** A file may give a number or `true` where the flow reads text. */
export function asText(value: unknown): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}
