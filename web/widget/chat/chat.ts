import type { Content } from "../../shared/content";
import { Feed } from "./feed";
import type { Gateway } from "./gateway";
import { contentOf, Outbox, type Pending } from "./outbox";
import type { Item, User } from "./protocol";
import { Receipts } from "./receipts";
import { Shelf } from "./shelf";
import { keyOf } from "./transcript";
import { Visitor } from "./visitor";

/** By then an accepted message that is not among the latest has scrolled out of them. */
const forgetSentAfterMs = 60 * 60 * 1000;

/** A message as the visitor sees it. */
export interface Line {
  key: string;
  id?: string;
  author: "visitor" | "bot" | "agent" | "human";
  content: Content;
  at: number;
  /** Set while the gateway has not accepted it. */
  pending?: Pending;
}

interface Listener {
  changed(): void;
  arrived(item: Item): void;
  /** Another tab logged out. */
  loggedOut(): void;
  isWatched(): boolean;
}

/** One visitor's conversation. It makes no request before start, unless this browser has chatted before. */
export class Chat {
  readonly outbox: Outbox;
  readonly feed: Feed;
  status: "online" | "offline" | "refused" = "online";
  isTyping = false;
  private readonly life = new AbortController();
  private readonly shelf: Shelf;
  private readonly visitor: Visitor;
  private readonly receipts: Receipts;
  private started = false;
  private hadToken = false;
  private typingTimer?: number;

  constructor(
    gateway: Gateway,
    user: User | undefined,
    private readonly listener: Listener,
  ) {
    const { signal } = this.life;
    const changed = () => this.changed();
    const reachable = (yes: boolean) => this.setStatus(yes ? "online" : "offline");
    this.shelf = new Shelf(`flowai:${JSON.stringify([gateway.base, gateway.channel, user?.id])}:`);
    this.visitor = new Visitor(gateway, this.shelf, signal, user);
    this.receipts = new Receipts(gateway, this.visitor, this.shelf, signal);
    this.outbox = new Outbox(gateway, this.visitor, this.shelf, {
      changed,
      reachable,
      accepted: (message) => this.feed.hear(itemOf(message)),
    });
    this.feed = new Feed(gateway, this.visitor, signal, {
      changed,
      reachable,
      isWatched: listener.isWatched,
      wasJustWritten: (item) => this.outbox.all().some(({ clientId }) => clientId === item.clientId),
      typing: (ms) => this.showTyping(ms),
      arrived: (item) => {
        this.showTyping(0);
        if (!signal.aborted) listener.arrived(item);
      },
      refused: (reason) => {
        console.error(`flowai: ${reason.message}`);
        this.setStatus("refused");
      },
    });
    this.shelf.watch(() => this.followOtherTab(), signal);
    addEventListener("offline", () => this.started && reachable(false), { signal });
    addEventListener("online", () => this.resume(), { signal });
    document.addEventListener("visibilitychange", () => this.started && !document.hidden && this.start(), { signal });
  }

  get isKnown(): boolean {
    return Boolean(this.visitor.token) || this.outbox.all().length > 0;
  }

  get unread(): number {
    return this.receipts.unread(this.feed.transcript.items());
  }

  /** Connects, or makes sure that nothing is missing. */
  start(): void {
    this.started = true;
    this.feed.look();
    void this.outbox.flush();
    this.changed();
  }

  lines(): Line[] {
    const { transcript } = this.feed;
    const waiting = this.outbox.all().filter((message) => !transcript.get(keyOf(itemOf(message))));
    return [
      ...transcript.items().map(lineOf),
      ...waiting.map((message) => ({
        ...lineOf(itemOf(message)),
        pending: message.state === "sent" ? undefined : message,
      })),
    ];
  }

  discard(message: Pending): void {
    this.outbox.remove(message);
    this.changed();
  }

  /** Disconnects, and removes every trace of the visitor from this browser. */
  end(): void {
    this.life.abort();
    for (const message of this.outbox.all()) this.outbox.remove(message);
    for (const name of this.shelf.names()) this.shelf.remove(name);
  }

  private resume(): void {
    if (!this.started) return;
    this.feed.reconnect();
    void this.outbox.flush();
  }

  private followOtherTab(): void {
    if (this.hadToken && !this.visitor.token) this.listener.loggedOut();
    else if (!this.started && this.visitor.token) this.start();
    else this.changed();
    this.feed.takeHint();
    // The tab that wrote a message sends it; this one steps in if that tab is closed first.
    setTimeout(() => this.outbox.flush(), 3000);
  }

  private changed(): void {
    if (this.life.signal.aborted) return;
    const { transcript } = this.feed;
    this.hadToken ||= Boolean(this.visitor.token);
    for (const message of this.outbox.all()) {
      const stale = message.state === "sent" && Date.now() - message.at > forgetSentAfterMs;
      if (stale || transcript.get(keyOf(itemOf(message)))?.seq) this.outbox.remove(message);
    }
    this.receipts.note(transcript.items(), this.listener.isWatched());
    this.listener.changed();
  }

  private setStatus(status: Chat["status"]): void {
    this.status = status;
    this.changed();
  }

  private showTyping(ms: number): void {
    clearTimeout(this.typingTimer);
    this.isTyping = ms > 0;
    if (ms > 0) this.typingTimer = setTimeout(() => this.showTyping(0), ms + 1000);
    this.changed();
  }
}

function itemOf(message: Pending): Item {
  const at = new Date(message.at).toISOString();
  return { id: "", direction: "in", clientId: message.clientId, content: contentOf(message), at };
}

function lineOf(item: Item): Line {
  const author = item.direction === "in" ? "visitor" : (item.author ?? "bot");
  return { key: keyOf(item), id: item.id, author, content: item.content, at: Date.parse(item.at) };
}
