import { useStudioStore } from "../../builder/store";
import { forgetChoices, offeredIds } from "../send/choices";
import { type Name, useBlockName, usePath } from "./scope";
import { valueAt } from "./tree";

/** Adds, moves or removes parts of a map or list in one step. A button that goes takes its conditions with it. */
export function useRestructure<Holder>(name: Name = []): (edit: (holder: Holder) => void) => void {
  const path = usePath(name);
  const blockName = useBlockName();
  const store = useStudioStore();
  return (edit) =>
    store.getState().change((definition) => {
      const block = blockName === undefined ? undefined : definition.blocks[blockName];
      const before = offeredIds(block);
      edit(valueAt(definition, path) as Holder);
      const after = new Set(offeredIds(block));
      const gone = before.filter((id) => !after.has(id));
      if (block && gone.length > 0) forgetChoices(block, gone);
    });
}
