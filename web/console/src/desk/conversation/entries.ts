import type { Message, TicketEvent } from "../data/types";
import { type Told, withEpisodes } from "./episodes";

export interface Reaction {
  emoji: string;
  direction: Message["direction"];
}

export interface MessageEntry {
  kind: "message";
  key: string;
  at: string;
  message: Message;
  quoted?: Message;
  reactions: Reaction[];
  /** It follows a message of the same author at once, and so needs no name above it. */
  continues: boolean;
  /** It failed, and a person has since sent the same again. */
  repeated?: boolean;
}

export type Entry = MessageEntry | { kind: "event"; key: string; at: string; event: Told };

const runMs = 5 * 60_000;
/** What one change writes can be stamped this far apart. */
const sameMomentMs = 500;

/**
 * Lays a chat's messages and ticket events out in one order. Both come oldest first.
 * While older messages are still to be loaded, so are the events among them.
 */
export function entriesOf(messages: Message[], events: TicketEvent[], whole: boolean): Entry[] {
  const said = fold(messages);
  const start = whole || !messages[0] ? 0 : Date.parse(messages[0].createdAt);
  const waiting = withEpisodes(events).filter((event) => Date.parse(event.createdAt) >= start);
  const entries: Entry[] = [];
  const place = (count: number) => {
    for (const event of waiting.splice(0, count)) {
      entries.push({ kind: "event", key: event.id, at: event.createdAt, event });
    }
  };
  for (const entry of said) {
    const at = Date.parse(entry.at);
    // Meta's times are in whole seconds, so a ticket's first message can seem to precede its opening.
    const opening = waiting.find(({ kind, ticketId }) => kind === "opened" && ticketId === entry.message.ticketId);
    const limit = Math.max(at, opening ? Date.parse(opening.createdAt) + sameMomentMs : 0);
    // Whoever answers a ticket that nobody has takes it first.
    const early = ({ kind }: TicketEvent) => (kind === "assigned" && entry.message.user ? sameMomentMs : 0);
    place(waiting.findLastIndex((event) => Date.parse(event.createdAt) - early(event) <= limit) + 1);
    const last = entries.at(-1);
    entry.continues =
      last?.kind === "message" &&
      authorOf(last.message) === authorOf(entry.message) &&
      at - Date.parse(last.at) < runMs;
    entries.push(entry);
  }
  place(waiting.length);
  return entries;
}

function authorOf({ direction, author, user, type }: Message): string {
  return [direction, author, user?.id, type === "system"].join();
}

/** Puts reactions, edits and revocations on the messages that they are about. */
function fold(messages: Message[]): MessageEntry[] {
  const entries: MessageEntry[] = [];
  const byProviderId = new Map<string, MessageEntry>();
  for (const message of messages) {
    const { type, text, direction, createdAt } = message;
    const target = byProviderId.get(message.refersTo ?? "");
    if (type === "edit") {
      // The target's row has changed too, but only the latest page is read again.
      if (target && text) target.message = { ...target.message, text, editedAt: createdAt };
    } else if (type === "revoke") {
      if (target) target.message = { ...target.message, text: "", revokedAt: createdAt };
    } else if (type === "reaction" && target) {
      target.reactions = target.reactions.filter((reaction) => reaction.direction !== direction);
      if (text) target.reactions.push({ emoji: text, direction });
    } else if (type !== "reaction" || text) {
      const entry: MessageEntry = {
        kind: "message",
        key: message.id,
        at: createdAt,
        message,
        reactions: [],
        continues: false,
      };
      entries.push(entry);
      if (message.providerId) byProviderId.set(message.providerId, entry);
    }
  }
  for (const [index, entry] of entries.entries()) {
    entry.quoted = byProviderId.get(entry.message.refersTo ?? "")?.message;
    if (entry.message.failure)
      entry.repeated = entries.slice(index + 1).some(({ message }) => repeats(message, entry.message));
  }
  return entries;
}

function repeats(later: Message, failed: Message): boolean {
  return later.author === "human" && later.text === failed.text && later.fileId === failed.fileId;
}
