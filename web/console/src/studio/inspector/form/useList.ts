import { randomId } from "@mantine/hooks";
import { original } from "immer";
import { useState } from "react";
import { parseExactly } from "../../../api/json";
import { useStudio } from "../../builder/store";
import { usePath } from "./scope";
import { valueAt } from "./tree";
import { useRestructure } from "./useRestructure";

export interface List<Item> {
  /** One for each item. It follows the item when that moves. */
  keys: string[];
  /** The key of the item that was added last. */
  added?: string;
  add(item: Item): void;
  move(from: number, to: number): void;
  duplicate(index: number): void;
  remove(index: number): void;
}

/** A list, without its items: they are for the fields inside to read. An empty one is deleted. */
export function useList<Item>(name: string): List<Item> {
  const path = usePath(name);
  const length = useStudio(({ definition }) => (valueAt(definition, path) as Item[] | undefined)?.length ?? 0);
  const restructure = useRestructure<Record<string, Item[]>>();
  const [{ keys, added }, setState] = useState<{ keys: string[]; added?: string }>({ keys: [] });
  // An undo, or the canvas, has changed the list.
  if (keys.length !== length) setState({ keys: Array.from({ length }, (_, i) => keys[i] ?? randomId()) });

  function change(edit: <Entry>(list: Entry[], fresh: Entry) => void, make?: (items: Item[]) => Item) {
    const fresh = randomId();
    const next = [...keys];
    edit(next, fresh);
    setState({ keys: next, added: fresh });
    restructure((holder) => {
      const items = holder[name] ?? [];
      edit(items, make?.(items) as Item);
      if (items.length > 0) holder[name] = items;
      else delete holder[name];
    });
  }
  return {
    keys,
    added,
    add: (item) =>
      change(
        (list, fresh) => list.push(fresh),
        () => item,
      ),
    move: (from, to) => change((list) => list.splice(to, 0, ...list.splice(from, 1))),
    duplicate: (index) =>
      change(
        (list, fresh) => list.splice(index + 1, 0, fresh),
        (items) => parseExactly(JSON.stringify(original(items as unknown[])?.[index])) as Item,
      ),
    remove: (index) => change((list) => list.splice(index, 1)),
  };
}
