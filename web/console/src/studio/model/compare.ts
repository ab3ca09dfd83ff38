import { diffArrays } from "diff";
import type { Block, Definition } from "./definition";
import { type Fact, factsOf } from "./facts";

export interface Difference {
  /** Left out for the flow's settings. */
  block?: string;
  title?: string;
  kind: "added" | "removed" | "changed";
  facts: (Fact & { added: boolean })[];
}

export interface Comparison {
  differences: Difference[];
  /** How many blocks only stand somewhere else. */
  moved: number;
}

function differ(before: unknown, after: unknown): Difference["facts"] {
  const comparator = (a: Fact, b: Fact) => a.value === b.value && a.fields.join() === b.fields.join();
  return diffArrays(factsOf(before), factsOf(after), { comparator })
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) => value.map((fact) => ({ ...fact, added })));
}

const settingsOf = (flow: Definition) => ({ ...flow, start: flow.start || undefined, blocks: undefined });

export function compare(before: Definition, after: Definition): Comparison {
  const settings = differ(settingsOf(before), settingsOf(after));
  const differences: Difference[] = settings.length > 0 ? [{ kind: "changed", facts: settings }] : [];
  const [earlier, later] = [new Map(Object.entries(before.blocks)), new Map(Object.entries(after.blocks))];
  const spot = (block?: Block) => `${block?.position?.x} ${block?.position?.y}`;
  let moved = 0;
  for (const block of new Set([...later.keys(), ...earlier.keys()])) {
    const [was, is] = [earlier.get(block), later.get(block)];
    const facts = differ(was, is);
    const kind = !was ? "added" : !is ? "removed" : "changed";
    if (facts.length > 0 || kind !== "changed") differences.push({ block, title: (is ?? was)?.title, kind, facts });
    else if (spot(was) !== spot(is)) moved++;
  }
  return { differences, moved };
}
