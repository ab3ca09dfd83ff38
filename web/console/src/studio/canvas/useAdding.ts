import { useReactFlow, useReactFlowStoreApi } from "@xyflow/react";
import { slug } from "../../kit/text";
import { useStudioStore } from "../builder/store";
import type { Block, Position } from "../model/definition";
import { addBlock, freeName } from "../model/edits";
import { besides, freeSpot } from "../model/layout";
import { type Kind, sizes } from "../model/outline";
import { connect, type Port, portsOf } from "../model/ports";
import { texts } from "../texts";
import { kinds } from "./kinds";

export interface Source {
  block: string;
  port: Port;
}

export const grid = 10;

export function onGrid({ x, y }: Position): Position {
  return { x: Math.round(x / grid) * grid, y: Math.round(y / grid) * grid };
}

/** Gives the place for something new, in the middle of the view. */
export function useMiddle(): () => Position {
  const { viewportStore } = useReactFlowStoreApi();
  const { getViewport } = useReactFlow();
  return () => {
    const { width, height } = viewportStore.getState();
    const { x, y, zoom } = getViewport();
    return onGrid({ x: (width / 3 - x) / zoom - sizes.width / 2, y: (height / 3 - y) / zoom });
  };
}

/** Adds a block and selects it. Given no place, it follows the selected block's first loose end. */
export function useAdding(): (kind: Kind, at?: Position, from?: Source) => void {
  const store = useStudioStore();
  const middle = useMiddle();
  return (kind, at, from) => {
    const { definition, selected, change, select, reveal } = store.getState();
    const block: Block = kinds[kind].start();
    const [last = ""] = at || selected.length !== 1 ? [] : selected;
    const previous = last ? definition.blocks[last] : undefined;
    const port = previous && portsOf(previous).find(({ to }) => !to);
    const source = from ?? (port && { block: last, port });
    const position = at ? onGrid(at) : freeSpot(definition, block, previous ? besides(previous) : middle());
    const name = freeName(slug(texts(`kinds.${kind}.title`)), (wish) => Object.hasOwn(definition.blocks, wish));
    change((draft) => {
      addBlock(draft, name, { ...block, position });
      const leading = source && draft.blocks[source.block];
      if (leading) connect(leading, source.port, name);
    });
    select([name]);
    reveal(name);
  };
}
