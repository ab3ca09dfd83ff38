import { useWindowEvent } from "@mantine/hooks";
import type { RefObject } from "react";
import { Problem } from "../../api";
import { parseExactly } from "../../api/json";
import { notifyProblem } from "../../ui";
import { check } from "../builder/api";
import { useStudioStore } from "../builder/store";
import type { Definition } from "../model/definition";
import { extract, insert, removeBlocks } from "../model/edits";
import { freeSpot } from "../model/layout";
import { useMiddle } from "./useAdding";

/** What a copy starts with. It is JSON, so that it also goes to another flow, tab or installation. */
const mark = '{"flowaiBlocks":';

/** Copies, cuts and pastes blocks while the keyboard is on the canvas, and gives a function that duplicates them. */
export function useClipboard(canvas: RefObject<HTMLElement | null>): () => void {
  const store = useStudioStore();
  const middle = useMiddle();
  const isOurs = () =>
    (document.activeElement === document.body || canvas.current?.contains(document.activeElement)) &&
    !String(getSelection());
  const selection = () => JSON.stringify(extract(store.getState().definition, store.getState().selected));

  function place(piece: Definition, wish = middle()) {
    const { definition, change, select, reveal } = store.getState();
    const [first] = Object.values(piece.blocks);
    if (!first) return;
    let names: string[] = [];
    const at = freeSpot(definition, { ...first }, wish);
    change((draft) => {
      names = insert(draft, piece, at);
    });
    select(names);
    reveal(names[0] ?? "");
  }

  function copy(event: ClipboardEvent): boolean {
    if (!isOurs() || store.getState().selected.length === 0) return false;
    event.clipboardData?.setData("text/plain", `${mark}${selection()}}`);
    event.preventDefault();
    return true;
  }

  // The clipboard may hold anything, so the server vouches for its shape.
  async function paste(json: string) {
    const { definition, findings } = await check(store.getState().name, { definition: parseExactly(json) });
    if (!definition) throw new Problem(422, { detail: findings[0]?.message });
    place(definition);
  }

  useWindowEvent("copy", copy);
  useWindowEvent("cut", (event) => {
    const { change, selected } = store.getState();
    if (copy(event)) change((draft) => removeBlocks(draft, selected));
  });
  useWindowEvent("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain").trim();
    if (!isOurs() || !text?.startsWith(mark)) return;
    paste(text.slice(mark.length, -1)).catch(notifyProblem);
  });

  return () => {
    const piece = parseExactly(selection()) as Definition;
    place(piece, Object.values(piece.blocks)[0]?.position);
  };
}
