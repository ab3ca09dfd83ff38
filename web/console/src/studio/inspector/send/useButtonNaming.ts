import { useRef } from "react";
import { slug } from "../../../kit/text";
import { useStudioStore } from "../../builder/store";
import type { Button } from "../../model/definition";
import { isComputed } from "../expressions/syntax";
import { useBlockName, usePath } from "../form/scope";
import { asText, valueAt } from "../form/tree";
import { idOf, mentionsChoice, offeredButtons, offeredIds, renameChoice } from "./choices";

/** Changes the title or id of the button in scope, and has its block's conditions follow. */
export function useButtonNaming() {
  const path = usePath();
  const blockName = useBlockName();
  const store = useStudioStore();
  // On the way to its new id a button may have none, or another's. Its conditions then wait under this one.
  const waiting = useRef<string>(undefined);
  const isNew = useRef(false);

  function write(field: "id" | "title", text: string, run = field) {
    store.getState().change(
      (definition) => {
        const button = valueAt(definition, path) as Button | undefined;
        if (!button) return;
        const block = blockName !== undefined && path[2] === "actions" ? definition.blocks[blockName] : undefined;
        const holders = (id: string) => offeredIds(block).filter((one) => one === id).length;
        const from = waiting.current ?? (holders(idOf(button)) === 1 ? idOf(button) : "");
        isNew.current ||= idOf(button) === "" && !waiting.current;
        if (text || field === "title") button[field] = text;
        else delete button.id;
        const to = idOf(button);
        if (!block || to === from) {
          waiting.current = undefined;
          return;
        }
        const isFree = to !== "" && holders(to) === 1 && !mentionsChoice(block, to);
        if (isFree && from) renameChoice(block, from, to);
        waiting.current = isFree ? undefined : from;
      },
      JSON.stringify([path, run]),
    );
  }

  /** A new button gets an id from its first title, and keeps it through later ones. */
  function settle() {
    const { definition } = store.getState();
    const button = valueAt(definition, path) as Button | undefined;
    const title = asText(button?.title);
    if (isNew.current && title && !button?.id) {
      const block = blockName === undefined ? undefined : definition.blocks[blockName];
      const taken = new Set(
        offeredButtons(block)
          .filter((other) => other !== button)
          .map(idOf),
      );
      const stem = (!isComputed(title) && slug(title)) || "option";
      let id = stem;
      for (let n = 2; taken.has(id); n++) id = `${stem}-${n}`;
      // A condition that was written before the button goes on knowing it by its title.
      const isAwaited = block && waiting.current === "" && !taken.has(title) && mentionsChoice(block, title);
      if (!isAwaited) write("id", id, "title");
    }
    isNew.current = false;
    // While it is blank or another's, the button still has a claim to its conditions.
    if (!waiting.current) waiting.current = undefined;
  }
  return { write, settle };
}
