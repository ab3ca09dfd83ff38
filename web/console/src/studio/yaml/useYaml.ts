import type { EditorView } from "@codemirror/view";
import { useEffect, useRef, useState } from "react";
import { problemMessage } from "../../api";
import { check, toYAML } from "../builder/api";
import { useStudioStore } from "../builder/store";
import type { Definition } from "../model/definition";
import { texts } from "../texts";
import { createEditor, showFindings } from "./editor";

const pauseMs = 500;

/**
 * Keeps a text and the studio's definition the same. The server converts both ways, so the text
 * means what it would mean to `flowai apply`. `onAhead` tells whether the text has yet to be taken.
 */
export function useYaml(unreadable: unknown, onAhead: (ahead: boolean) => void) {
  const store = useStudioStore();
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const [fault, setFault] = useState<string>();
  const [reverts, setReverts] = useState(0);

  useEffect(() => {
    let timer: number | undefined;
    // Counts what has happened, so that an answer to something older is dropped.
    let turn = 0;
    let shown: Definition | undefined;
    const { name, past } = store.getState();
    const fail = (error: unknown) => setFault(problemMessage(error));

    async function read(yaml: string, take: boolean) {
      const mine = turn;
      const { definition, findings } = await check(name, { yaml });
      if (mine !== turn || !editor.current) return;
      showFindings(editor.current, findings);
      const { line = 1, message = "" } = findings[0] ?? {};
      setFault(definition ? undefined : texts("yaml.unreadable", { line, message }));
      onAhead(!definition);
      if (!definition || !take) return;
      shown = definition;
      store.getState().replace(definition);
    }

    function typed(yaml: string) {
      turn++;
      onAhead(true);
      clearTimeout(timer);
      timer = window.setTimeout(() => read(yaml, true).catch(fail), pauseMs);
    }

    async function write(definition: unknown) {
      const mine = ++turn;
      clearTimeout(timer);
      shown = store.getState().definition;
      const yaml = await toYAML(name, definition);
      if (mine !== turn || !parent.current) return;
      editor.current?.destroy();
      editor.current = createEditor(parent.current, yaml, "YAML", typed);
      await read(yaml, false);
    }

    const untouched = unreadable !== undefined && past.length === 0 && reverts === 0;
    write(untouched ? unreadable : store.getState().definition).catch(fail);
    const stop = store.subscribe(({ definition }) => definition !== shown && write(definition).catch(fail));
    return () => {
      turn++;
      stop();
      clearTimeout(timer);
      editor.current?.destroy();
    };
  }, [store, unreadable, onAhead, reverts]);

  return {
    parent,
    fault,
    revert: () => setReverts(reverts + 1),
    text: () => editor.current?.state.doc.toString() ?? "",
  };
}
