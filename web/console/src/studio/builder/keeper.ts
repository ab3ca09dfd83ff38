import { createContext, use } from "react";
import { createStore, type StoreApi, useStore } from "zustand";
import { api, isProblem, ok } from "../../api";
import { notifyDone } from "../../ui";
import type { Definition } from "../model/definition";
import { texts } from "../texts";
import { named, type Opened, openFlow, type Standing, saveDraft } from "./api";
import type { Studio } from "./store";

/** Keeps what is on the screen and what is on the server the same, and stops where two people disagree. */
export interface Keeper extends Standing {
  /** The definition that the server has. */
  kept: Definition;
  /** Why the last save failed. */
  failure?: unknown;
  /** What somebody else saved while there were changes here. Nothing is saved until the user chooses. */
  theirs?: Opened;

  /** Rejects unless all that is on the screen has been saved. */
  save(): Promise<void>;
  /** Takes what others have saved, if nothing here would be lost by it. */
  catchUp(): Promise<void>;
  settle(winner: "mine" | "theirs"): Promise<void>;
  /** `replaces` is the version that the user was shown. */
  publish(replaces: number): Promise<number>;
  rollBack(version: number): Promise<void>;
  discard(): Promise<void>;
}

export function createKeeper(studio: StoreApi<Studio>, opened: Opened): StoreApi<Keeper> {
  const { name } = studio.getState();
  let queue: Promise<unknown> = Promise.resolve();
  /** The last save whose answer never came. */
  let inDoubt: Definition | undefined;

  // One request at a time, so that none of our own is mistaken for somebody else's.
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = queue.then(work);
    queue = result.catch(() => {});
    return result;
  }

  const standingOf = ({ version, revision, baseVersion, savedBy }: Standing) => ({
    version,
    revision,
    baseVersion,
    savedBy,
  });

  return createStore<Keeper>((set, get) => {
    const onScreen = () => studio.getState().definition;

    function adopt(latest: Opened) {
      set({ ...standingOf(latest), kept: latest.definition, theirs: undefined, failure: undefined });
      studio.getState().replace(latest.definition);
    }

    async function catchUp() {
      const { revision, version } = get();
      const latest = await openFlow(name).catch((error: unknown): Opened => {
        if (!isProblem(error, 404)) throw error;
        // A flow that was never published goes with its draft.
        return { version: 0, revision: 0, baseVersion: 0, definition: get().kept };
      });
      if (latest.revision === revision && (revision > 0 || latest.version === version)) {
        set({ version: latest.version });
      } else if (inDoubt && JSON.stringify(latest.saved) === JSON.stringify(inDoubt)) {
        set({ ...standingOf(latest), kept: inDoubt });
      } else if (onScreen() === get().kept && !latest.unreadable) {
        adopt(latest);
        notifyDone(texts("saving.caughtUp", { name: latest.savedBy || texts("saving.somebody") }));
      } else {
        set({ theirs: latest });
      }
    }

    async function save() {
      for (let definition = onScreen(); definition !== get().kept; definition = onScreen()) {
        if (get().theirs) throw new Error("the draft is in conflict");
        try {
          const { revision } = await saveDraft(name, definition, get());
          inDoubt = undefined;
          set({ revision, kept: definition, failure: undefined });
        } catch (failure) {
          if (!isProblem(failure, "stale-draft")) {
            inDoubt = definition;
            set({ failure });
            throw failure;
          }
          await catchUp();
        }
      }
    }

    return {
      ...standingOf(opened),
      kept: opened.definition,
      save: () => inTurn(save),
      catchUp: () => inTurn(catchUp),
      settle: (winner) =>
        inTurn(async () => {
          const { theirs } = get();
          if (!theirs) return;
          if (winner === "theirs") return adopt(theirs);
          set({ ...standingOf(theirs), kept: theirs.definition, theirs: undefined });
          await save();
        }),
      publish: (replaces) =>
        inTurn(async () => {
          await save();
          const body = { revision: get().revision, replaces };
          const { version } = await ok(api.POST("/flows/{name}/publish", { ...named(name), body }));
          set({ version, baseVersion: version, revision: 0 });
          return version;
        }),
      rollBack: (version) =>
        inTurn(async () => {
          await save();
          await ok(api.POST("/flows/{name}/rollback", { ...named(name), body: { version, replaces: get().version } }));
          await (get().revision ? catchUp() : openFlow(name).then(adopt));
        }),
      discard: () =>
        inTurn(async () => {
          const { revision, version } = get();
          if (revision)
            await ok(api.DELETE("/flows/{name}/draft", { params: { path: { name }, query: { revision } } }));
          if (version) adopt(await openFlow(name));
          else set({ revision: 0, kept: onScreen() });
        }),
    };
  });
}

export const KeeperContext = createContext<StoreApi<Keeper> | null>(null);

export function useKeeper<Part>(pick: (keeper: Keeper) => Part): Part {
  const store = use(KeeperContext);
  if (!store) throw new Error("useKeeper is for what stands inside the builder");
  return useStore(store, pick);
}
