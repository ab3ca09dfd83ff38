import type { OnEdgesChange, OnNodesChange } from "@xyflow/react";
import { useCallback, useEffect, useState } from "react";
import { type Studio, useStudioStore } from "../builder/store";
import { type Arrow, arrowsOf, type BlockNode, nameOf, nodesOf } from "./graph";
import { onGrid } from "./useAdding";

/** The definition as nodes and arrows. A drag stays here until it ends, and is then one change. */
export function useGraph() {
  const store = useStudioStore();
  const [nodes, setNodes] = useState(() => nodesOf(store.getState().definition, store.getState().selected, []));
  const [arrows, setArrows] = useState(() => arrowsOf(store.getState().definition, []));

  useEffect(() => {
    const follow = ({ definition, selected }: Studio, before?: Studio) => {
      if (definition !== before?.definition) setArrows((earlier) => arrowsOf(definition, earlier));
      else if (selected === before.selected) return;
      setNodes((earlier) => nodesOf(definition, selected, earlier));
    };
    follow(store.getState());
    return store.subscribe(follow);
  }, [store]);

  const onNodesChange: OnNodesChange<BlockNode> = useCallback(
    (changes) => {
      const { selected, select, change } = store.getState();
      const moves = changes.getByType("position");
      if (moves.length > 0) setNodes((earlier) => changes.applyTo(earlier));
      const settled = moves.filter(({ dragging }) => !dragging);
      change(({ blocks }) => {
        for (const { id, position } of settled) {
          const block = blocks[nameOf(id)];
          if (block && position) block.position = onGrid(position);
        }
      });

      const picks = changes.getByType("select");
      const chosen = new Set(selected);
      for (const pick of picks) chosen[pick.selected ? "add" : "delete"](nameOf(pick.id));
      if (picks.length > 0) select([...chosen]);
    },
    [store],
  );

  const onEdgesChange: OnEdgesChange<Arrow> = useCallback(
    (changes) => setArrows((earlier) => changes.applyTo(earlier)),
    [],
  );

  return { nodes, arrows, onNodesChange, onEdgesChange };
}
