import type { Attachment, Drafts, Quote, Refusal } from "./drafts";
import { Shelf } from "./shelf";
import type { TemplateValues } from "./types";

/** A reply or a note, as it leaves the composer. */
export interface Letter {
  ticketId: string;
  chatId: string;
  mode: "reply" | "note";
  text: string;
  file?: Attachment;
  quote?: Quote;
  template?: TemplateValues;
  /** Set once the server has it. */
  messageId?: string;
}

/** A letter that the chat's history does not show yet. */
export interface Pending extends Letter {
  /** Its Idempotency-Key, which makes every retry harmless, from any tab. */
  key: string;
  at: number;
  /** The server could not be reached for so long that only the attendant can say whether it should still go. */
  stalled?: boolean;
}

/** Sends one letter. It throws if the outcome is unknown. */
export type Carrier = (letter: Pending) => Promise<{ messageId?: string; refusal?: Refusal }>;

const patienceMs = 60_000;
const retryMs = 2000;

export function newKey(): string {
  // randomUUID is missing from pages that are served over plain HTTP.
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** Sends one user's letters, each ticket's in order, and keeps them until they are in the history. */
export class Outbox extends Shelf<Pending[]> {
  private readonly busy = new Set<string>();

  constructor(
    userId: string,
    private readonly drafts: Drafts,
    private readonly carry: Carrier,
  ) {
    super(`flowai.desk.${userId}.outbox`, []);
  }

  post(letter: Letter, key = newKey()): void {
    this.update((all) => [...all.filter((other) => other.key !== key), { ...letter, key, at: Date.now() }]);
    this.retry(letter.ticketId);
  }

  /** Carries on with what an earlier page left. */
  resume(): void {
    this.update((all) => all.filter((letter) => !letter.messageId));
    for (const { ticketId } of this.get()) void this.flush(ticketId);
  }

  retry(ticketId: string): void {
    this.mark((letter) => letter.ticketId === ticketId && !!letter.stalled, { stalled: false, at: Date.now() });
    void this.flush(ticketId);
  }

  forget(key: string): void {
    this.update((all) => all.filter((letter) => letter.key !== key));
  }

  private mark(which: (letter: Pending) => boolean, change: Partial<Pending>): void {
    this.update((all) => all.map((letter) => (which(letter) ? { ...letter, ...change } : letter)));
  }

  private async flush(ticketId: string): Promise<void> {
    if (this.busy.has(ticketId)) return;
    this.busy.add(ticketId);
    const unsent = (letter: Pending) => letter.ticketId === ticketId && !letter.messageId;
    for (let next = this.get().find(unsent); next && !next.stalled; next = this.get().find(unsent)) {
      if (Date.now() - next.at > patienceMs) this.mark(unsent, { stalled: true });
      else await this.send(next).catch(() => new Promise((resolve) => setTimeout(resolve, retryMs)));
    }
    this.busy.delete(ticketId);
  }

  private async send(letter: Pending): Promise<void> {
    const { messageId, refusal } = await this.carry(letter);
    if (refusal) this.giveBack(letter, refusal);
    else if (messageId) this.mark(({ key }) => key === letter.key, { messageId });
    else this.forget(letter.key);
  }

  /** Puts a refused letter back in the box, with those behind it, ahead of whatever has been typed since. */
  private giveBack({ ticketId, mode }: Pending, refusal: Refusal): void {
    const back = this.get().filter((other) => other.ticketId === ticketId && other.mode === mode && !other.messageId);
    this.drafts.change(ticketId, (draft) => ({
      [mode]: [...back.map(({ text }) => text), draft[mode]].filter(Boolean).join("\n"),
      // Changing tabs under somebody who is typing could make a note of a reply, or worse.
      mode: draft[draft.mode] ? draft.mode : mode,
      files: [...back.flatMap(({ file }) => file ?? []), ...draft.files],
      quote: back[0]?.quote ?? draft.quote,
      refusal,
    }));
    this.update((all) => all.filter((other) => !back.includes(other)));
  }
}
