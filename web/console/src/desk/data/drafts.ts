import type { Schema } from "../../api";
import { Shelf } from "./shelf";

export interface Attachment {
  fileId: string;
  name: string;
  size: number;
  mimeType: string;
}

export interface Quote {
  id: string;
  text: string;
}

/** A problem as the API words it, which is kept to be translated when it is shown. */
export type Refusal = Pick<Schema<"ErrorModel">, "status" | "type" | "detail">;

/** What is in a ticket's composer. A reply and a note are kept apart, so that a note is never sent by mistake. */
export interface Draft {
  mode: "reply" | "note";
  reply: string;
  note: string;
  files: Attachment[];
  quote?: Quote;
  refusal?: Refusal;
  savedAt: number;
}

export const blankDraft: Draft = { mode: "reply", reply: "", note: "", files: [], savedAt: 0 };

const keptMs = 30 * 86_400_000;

/** One user's drafts, by ticket. */
export class Drafts extends Shelf<Record<string, Draft>> {
  constructor(userId: string) {
    super(`flowai.desk.${userId}.drafts`, {});
  }

  change(ticketId: string, change: Partial<Draft> | ((draft: Draft) => Partial<Draft>)): void {
    const now = Date.now();
    this.update((all) => {
      const old = all[ticketId] ?? blankDraft;
      const next = { ...old, ...(typeof change === "function" ? change(old) : change), savedAt: now };
      return Object.fromEntries(
        Object.entries({ ...all, [ticketId]: next }).filter(([, draft]) => now - draft.savedAt < keptMs),
      );
    });
  }

  discard(ticketId: string): void {
    this.update(({ [ticketId]: _, ...others }) => others);
  }
}
