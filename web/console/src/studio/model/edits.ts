import { original } from "immer";
import type { Block, Definition, Position } from "./definition";
import { exitsOf, lead, redirect } from "./exits";
import { disconnect, portsOf } from "./ports";

// Each of these edits the copy that `change` gives.

export function freeName(wish: string, isTaken: (name: string) => boolean): string {
  const stem = wish.replace(/-\d+$/, "");
  let name = wish;
  for (let number = 2; isTaken(name); number++) name = `${stem}-${number}`;
  return name;
}

/** The first block of a flow is also its start. */
export function addBlock(definition: Definition, name: string, block: Block): void {
  definition.blocks[name] = block;
  definition.start ||= name;
}

export function removeBlocks(definition: Definition, names: string[]): void {
  const gone = new Set(names);
  for (const [name, block] of Object.entries(definition.blocks)) {
    const cut = portsOf(original(block) ?? block).filter(({ to }) => gone.has(to));
    if (gone.has(name)) delete definition.blocks[name];
    else disconnect(block, cut);
  }
  redirect(definition, new Map(names.map((name) => [name, ""])));
}

/** Blocks as a flow of their own, with the variables that they mention. */
export function extract({ blocks, variables = {}, sensitive = [] }: Definition, names: string[]): Definition {
  const chosen = Object.fromEntries(Object.entries(blocks).filter(([name]) => names.includes(name)));
  const words = new Set(
    JSON.stringify(chosen)
      .replace(/\\./g, " ")
      .match(/[\p{L}\p{N}_]+/gu),
  );
  return {
    start: names[0] ?? "",
    variables: Object.fromEntries(Object.entries(variables).filter(([name]) => words.has(name))),
    sensitive: sensitive.filter((name) => words.has(name)),
    blocks: chosen,
  };
}

/** Adds a piece, which it changes, with its top left corner at a place. Gives the blocks' new names. */
export function insert(definition: Definition, piece: Definition, at: Position): string[] {
  const names = new Map<string, string>();
  const taken = new Set(Object.keys(definition.blocks));
  for (const name of Object.keys(piece.blocks)) {
    const free = freeName(name, (wish) => taken.has(wish));
    taken.add(free);
    names.set(name, free);
  }
  const corner = (axis: keyof Position) =>
    Math.min(...Object.values(piece.blocks).map(({ position }) => position?.[axis] ?? 0));
  const [dx, dy] = [at.x - corner("x"), at.y - corner("y")];
  for (const [name, block] of Object.entries(piece.blocks)) {
    for (const exit of exitsOf(block)) {
      const stays = taken.has(exit.to) || exit.to.includes("{{");
      lead(block, exit, names.get(exit.to) ?? (stays ? exit.to : ""));
    }
    const { x = 0, y = 0 } = block.position ?? {};
    addBlock(definition, names.get(name) ?? name, { ...block, position: { x: x + dx, y: y + dy } });
  }
  if (Object.keys(piece.variables ?? {}).length > 0)
    definition.variables = { ...piece.variables, ...definition.variables };
  if (piece.sensitive?.length)
    definition.sensitive = [...new Set([...(definition.sensitive ?? []), ...piece.sensitive])];
  return [...names.values()];
}
