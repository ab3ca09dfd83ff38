import { produce } from "immer";
import { createContext, use } from "react";
import { createStore, type StoreApi, useStore } from "zustand";
import type { Block, Definition } from "../model/definition";
import { redirect } from "../model/exits";

/** What `flow check` says. The path leads through the definition, as in ["blocks", "ask", "input", "save"]. */
export interface Finding {
  path: string[];
  message: string;
  level: "error" | "warning";
  /** The undeclared name that it is about, if any. */
  variable?: string;
}

export interface Badge {
  text: string;
  /** Says what it means, on hover and to a screen reader. */
  hint?: string;
  tone?: "good" | "warn" | "bad";
}

/** What the open panel draws on the canvas. */
export interface Marks {
  /** The block that lights up. */
  current?: string;
  visited?: string[];
  badges?: Record<string, Badge[]>;
  /** How many went from a block to another: the arrow shows it, and thickens with it. */
  traffic?: Record<string, Record<string, number>>;
}

export interface Studio {
  name: string;
  /** As it stands on the screen, saved or not. Frozen; what a change leaves alone keeps its identity. */
  definition: Definition;
  findings: Finding[];
  selected: string[];
  marks: Marks;
  /** A new object asks the canvas to bring that block into view. */
  focus?: { block: string };
  past: Definition[];
  future: Definition[];

  /** Edits a copy. Changes in a row with the same `run`, such as typing in one field, are undone as one. */
  change(edit: (definition: Definition) => void, run?: string): void;
  changeBlock(name: string, edit: (block: Block) => void, run?: string): void;
  /** Also renames what leads to it. The new name must be free. */
  renameBlock(from: string, to: string): void;
  replace(definition: Definition): void;
  undo(): void;
  redo(): void;
  select(blocks: string[]): void;
  /** Scrolls the canvas to a block, without selecting it. */
  reveal(block: string): void;
  /** A panel clears its marks when it closes. */
  mark(marks: Marks): void;
}

const maxUndo = 200;

export function createStudio(name: string, definition: Definition): StoreApi<Studio> {
  let lastRun: string | undefined;
  return createStore<Studio>((set, get) => {
    const show = (definition: Definition, history: Pick<Studio, "past" | "future">, run?: string) => {
      const { selected } = get();
      const left = selected.filter((block) => Object.hasOwn(definition.blocks, block));
      set({ definition, ...history, selected: left.length === selected.length ? selected : left });
      lastRun = run;
    };
    const advance = (next: Definition, run?: string) => {
      const { definition, past } = get();
      if (next === definition) return;
      show(next, { past: run && run === lastRun ? past : [...past.slice(1 - maxUndo), definition], future: [] }, run);
    };
    return {
      name,
      definition,
      findings: [],
      selected: [],
      marks: {},
      past: [],
      future: [],
      change: (edit, run) =>
        advance(
          produce(get().definition, (draft) => void edit(draft)),
          run,
        ),
      changeBlock: (name, edit, run) =>
        get().change(({ blocks }) => blocks[name] && edit(blocks[name]), run && `${name} ${run}`),
      renameBlock(from, to) {
        const selected = get().selected.map((block) => (block === from ? to : block));
        get().change((definition) => {
          redirect(definition, new Map([[from, to]]));
          definition.blocks = Object.fromEntries(
            Object.entries(definition.blocks).map(([name, block]) => [name === from ? to : name, block]),
          );
        });
        set({ selected });
      },
      replace: (definition) => advance(definition),
      undo() {
        const { definition, past, future } = get();
        const previous = past.at(-1);
        if (previous) show(previous, { past: past.slice(0, -1), future: [definition, ...future] });
      },
      redo() {
        const { definition, past, future } = get();
        if (future[0]) show(future[0], { past: [...past, definition], future: future.slice(1) });
      },
      select: (selected) => set({ selected }),
      reveal: (block) => set({ focus: { block } }),
      mark: (marks) => set({ marks }),
    };
  });
}

export const StudioContext = createContext<StoreApi<Studio> | null>(null);

/** For reading the latest state in a handler, without being redrawn by it. */
export function useStudioStore(): StoreApi<Studio> {
  const store = use(StudioContext);
  if (!store) throw new Error("useStudio is for what stands inside the builder");
  return store;
}

export function useStudio<Part>(pick: (studio: Studio) => Part): Part {
  return useStore(useStudioStore(), pick);
}
