import { createStore, type StoreApi, useStore } from "zustand";
import { serverNow } from "../../i18n/clock";
import { randomSecret } from "../../kit/text";
import { useStudioStore } from "../builder/store";
import type { Played, Setup } from "./types";

/** A trial. The server keeps nothing of it, and plays it from the start each time. */
export interface Session {
  setup: Setup;
  now: string;
  seed: string;
  /** In JSON, each with the answers that tools gave in it. */
  steps: string[];
  played?: Played;
  /** Why the definition on the screen could not be played. */
  problem?: unknown;
}

export function freshStart(now = new Date(serverNow()).toISOString()): Omit<Session, "setup"> {
  return { now, seed: randomSecret(8), steps: [], played: undefined, problem: undefined };
}

// A trial lasts as long as its builder: it is still there after a block's form has taken the panel's place.
const sessions = new WeakMap<object, StoreApi<Session>>();

export function useSessionStore(): StoreApi<Session> {
  const studio = useStudioStore();
  let session = sessions.get(studio);
  if (!session) {
    session = createStore<Session>(() => ({
      setup: {
        channelType: "whatsapp",
        contact: { name: "Ana" },
        queues: {},
        tools: {},
        askModel: false,
        drafts: false,
      },
      ...freshStart(),
    }));
    sessions.set(studio, session);
  }
  return session;
}

export function useSession<Part>(pick: (session: Session) => Part): Part {
  return useStore(useSessionStore(), pick);
}

export function useSetup(): [Setup, (change: Partial<Setup>) => void] {
  const session = useSessionStore();
  const change = (change: Partial<Setup>) => session.setState(({ setup }) => ({ setup: { ...setup, ...change } }));
  return [useSession(({ setup }) => setup), change];
}

/** The steps that the flow, as it stands, plays to their end. */
export function soundSteps({ played }: Session): string[] {
  return played?.exchanges.filter(({ fault }) => !fault).map(({ step }) => step) ?? [];
}

/** What the server needs to play it, less the definition and the steps. */
export function scene({ setup: { channelType, contact, queues, drafts }, now, seed }: Session) {
  return { channelType, contact, queues, drafts, now, seed };
}
