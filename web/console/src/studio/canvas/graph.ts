import { type Edge, MarkerType, type Node, type NodeHandle, Position } from "@xyflow/react";
import { shallow } from "zustand/shallow";
import type { Block, Definition } from "../model/definition";
import { outlineOf, sizes } from "../model/outline";
import { portsOf } from "../model/ports";

// The canvas puts ids in selectors, and a block's name may hold anything.
export const idOf = encodeURIComponent;
export const nameOf = decodeURIComponent;

export type BlockNode = Node<{ name: string; block: Block }, "block">;

export type Arrow = Edge<{
  from: string;
  to: string;
  /** Of the arrows between the same two blocks, one shows their traffic. */
  first: boolean;
  /** How far its port is below the top of its block. */
  drop: number;
  /** It is one of so many into the same block that together they would hide the flow. */
  crowded: boolean;
}>;

export const handleSize = 12;

const dropOf = (block: Block, port: number) => outlineOf(block).portsTop + (port + 0.5) * sizes.port;

function handlesOf(block: Block): NodeHandle[] {
  const dot = (x: number, y: number) => ({
    x: x - handleSize / 2,
    y: y - handleSize / 2,
    width: handleSize,
    height: handleSize,
  });
  return [
    { type: "target", position: Position.Left, ...dot(0, sizes.head / 2) },
    ...portsOf(block).map(({ id }, i): NodeHandle => {
      return { id, type: "source", position: Position.Right, ...dot(sizes.width, dropOf(block, i)) };
    }),
  ];
}

/** Keeps each earlier node that is still right, as the canvas redraws only those that are new. */
export function nodesOf({ blocks }: Definition, selected: string[], earlier: BlockNode[]): BlockNode[] {
  const known = new Map(earlier.map((node) => [node.data.name, node]));
  const chosen = new Set(selected);
  return Object.entries(blocks).map(([name, block]) => {
    const node = known.get(name);
    if (node?.data.block === block)
      return node.selected === chosen.has(name) ? node : { ...node, selected: chosen.has(name) };
    const size = { width: sizes.width, height: outlineOf(block).height };
    return {
      id: idOf(name),
      type: "block",
      data: { name, block },
      position: block.position ?? { x: 0, y: 0 },
      selected: chosen.has(name),
      ariaLabel: block.title || name,
      handles: handlesOf(block),
      measured: size,
      ...size,
    };
  });
}

const maxArrowsIn = 8;
const markerEnd = {
  type: MarkerType.ArrowClosed,
  width: 16,
  height: 16,
  markerUnits: "userSpaceOnUse",
  color: "var(--arrow)",
};

export function arrowsOf({ blocks }: Definition, earlier: Arrow[]): Arrow[] {
  const known = new Map(earlier.map((arrow) => [arrow.id, arrow]));
  const sources = new Map<string, Set<string>>();
  const links = Object.entries(blocks).flatMap(([from, block]) =>
    portsOf(block).flatMap(({ id: port, to }, i) => {
      if (!Object.hasOwn(blocks, to)) return [];
      const into = sources.get(to) ?? new Set();
      const first = !into.has(from);
      sources.set(to, into.add(from));
      return [{ from, to, port, first, drop: dropOf(block, i) }];
    }),
  );
  const arrows = links.map(({ port, ...link }): Arrow => {
    const { from, to } = link;
    const id = `${idOf(from)}/${port}`;
    const data = { ...link, crowded: (sources.get(to)?.size ?? 0) > maxArrowsIn };
    const arrow = known.get(id);
    if (arrow && shallow(arrow.data, data)) return arrow;
    return { id, type: "arrow", source: idOf(from), sourceHandle: port, target: idOf(to), data, markerEnd };
  });
  return shallow(arrows, earlier) ? earlier : arrows;
}
