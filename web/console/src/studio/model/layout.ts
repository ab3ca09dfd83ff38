import type { Block, Definition, Position } from "./definition";
import { entrancesOf } from "./exits";
import { outlineOf, sizes } from "./outline";
import { portsOf } from "./ports";

const columnWidth = sizes.width + 100;
const gap = 48;

type Graph = Map<string, string[]>;

/** An order in which every arrow points onward, but for those that close a loop. */
function readingOrder(graph: Graph, roots: string[]): string[] {
  const seen = new Set<string>();
  const finished: string[] = [];
  for (const root of roots) {
    // Not by recursion: a flow may be thousands of blocks deep.
    const trail = seen.has(root) ? [] : [root];
    seen.add(root);
    for (let name = trail.at(-1); name !== undefined; name = trail.at(-1)) {
      const next = graph.get(name)?.find((target) => !seen.has(target));
      if (next === undefined) finished.push(trail.pop() as string);
      else seen.add(next) && trail.push(next);
    }
  }
  return finished.reverse();
}

/** Each block stands one column beyond the farthest that leads to it, which becomes its parent. */
function findColumns(graph: Graph, order: string[]) {
  const rank = new Map(order.map((name, i) => [name, i]));
  const columns = new Map<string, number>();
  const parents = new Map<string, string>();
  for (const [i, name] of order.entries()) {
    const column = (columns.get(name) ?? 0) + 1;
    for (const target of graph.get(name) ?? []) {
      if ((rank.get(target) ?? 0) <= i || (columns.get(target) ?? 0) >= column) continue;
      columns.set(target, column);
      parents.set(target, name);
    }
  }
  return { columns, parents };
}

/**
 * Places blocks from left to right. Unlike a general graph layout, it keeps a block's
 * successors in the order of its ports, so a menu's arrows do not cross, and takes linear time.
 */
function layOut(blocks: Map<string, Block>, first: string[], top: number): Map<string, Position> {
  const graph: Graph = new Map();
  for (const [name, block] of blocks) {
    graph.set(
      name,
      [...new Set(portsOf(block).map(({ to }) => to))].filter((to) => blocks.has(to)),
    );
  }
  const roots = [...new Set([...first.filter((name) => blocks.has(name)), ...blocks.keys()])];
  const { columns, parents } = findColumns(graph, readingOrder(graph, roots));
  const childrenOf = (name: string) => graph.get(name)?.filter((target) => parents.get(target) === name) ?? [];

  const positions = new Map<string, Position>();
  const free: number[] = [];
  const pending = roots.filter((name) => !parents.has(name)).reverse();
  for (let head = pending.pop(); head !== undefined; head = pending.pop()) {
    // A block, its first successor, and so on, share a row.
    const row: string[] = [];
    for (let name: string | undefined = head; name !== undefined; ) {
      row.push(name);
      const [firstChild, ...others]: string[] = childrenOf(name);
      pending.push(...others.reverse());
      name = firstChild;
    }
    const start = columns.get(head) ?? 0;
    const lowest = positions.get(parents.get(head) ?? "")?.y ?? top;
    const y = row.reduce((y, _, i) => Math.max(y, free[start + i] ?? top), lowest);
    for (const [i, name] of row.entries()) {
      positions.set(name, { x: (start + i) * columnWidth, y });
      free[start + i] = y + outlineOf(blocks.get(name) as Block).height + gap;
    }
  }
  return positions;
}

function place(definition: Definition, chosen: [string, Block][], top: number): Definition {
  const positions = layOut(
    new Map(chosen),
    entrancesOf(definition).map(({ to }) => to),
    top,
  );
  const blocks = Object.entries(definition.blocks).map(([name, block]) => {
    const position = positions.get(name);
    return [name, position ? { ...block, position } : block];
  });
  return { ...definition, blocks: Object.fromEntries(blocks) };
}

export function tidy(definition: Definition): Definition {
  return place(definition, Object.entries(definition.blocks), 0);
}

/** Gives a position to each block that has none, below those that have. */
export function placeTheRest(definition: Definition): Definition {
  const blocks = Object.entries(definition.blocks);
  const rest = blocks.filter(([, { position }]) => !position);
  const feet = blocks.map(([, block]) => (block.position ? block.position.y + outlineOf(block).height + gap : 0));
  return rest.length === 0 ? definition : place(definition, rest, Math.max(0, ...feet));
}

/** The first place, at or below the wish, where a block covers no other. */
export function freeSpot(definition: Definition, block: Block, wish: Position): Position {
  const column = Object.values(definition.blocks)
    .flatMap((other) =>
      other.position && Math.abs(other.position.x - wish.x) < sizes.width + 16 ? [{ ...other.position, other }] : [],
    )
    .sort((a, b) => a.y - b.y);
  let { y } = wish;
  for (const { y: top, other } of column) {
    const foot = top + outlineOf(other).height + gap;
    if (y < foot && y + outlineOf(block).height + gap > top) y = foot;
  }
  return { x: wish.x, y };
}

export function besides({ position = { x: 0, y: 0 } }: Block): Position {
  return { x: position.x + columnWidth, y: position.y };
}
