import { backoff, type Gateway, isFinal, Refusal } from "./gateway";
import { Live } from "./live";
import type { Item } from "./protocol";
import { Transcript } from "./transcript";
import type { Visitor } from "./visitor";

/** A message sent just before the socket was ready may be stored a little after it. */
const looksAfterReady = 3;
const pollWatched = 2500;
const pollUnwatched = 15_000;
const slowestLook = 60_000;

interface Listener {
  changed(): void;
  /** A message from the business that was not there when the page loaded. */
  arrived(item: Item): void;
  typing(ms: number): void;
  reachable(yes: boolean): void;
  refused(reason: Refusal): void;
  isWatched(): boolean;
  wasJustWritten(item: Item): boolean;
}

/** Fills the transcript. The socket makes it prompt; reading the history from a cursor makes it complete. */
export class Feed {
  transcript = new Transcript();
  hasEarlier = false;
  private cursor?: number;
  private token?: string;
  private readonly live: Live;
  private timer?: number;
  private busy = false;
  private stirred = false;
  private quietLooks = 0;
  private looksOwed = 0;

  constructor(
    private readonly gateway: Gateway,
    private readonly visitor: Visitor,
    private readonly ended: AbortSignal,
    private readonly listener: Listener,
  ) {
    this.live = new Live(gateway, {
      ready: () => {
        this.looksOwed = looksAfterReady;
        this.look();
      },
      lost: () => this.lookSoon(),
      message: (item) => this.hear(item),
      typing: listener.typing,
    });
    ended.addEventListener("abort", () => this.live.close());
  }

  get isLoaded(): boolean {
    return this.cursor !== undefined;
  }

  /** Takes a message that the history may not have yet. */
  hear(item: Item): void {
    this.take([item], true);
    this.lookSoon();
  }

  /** Without a socket, another tab's doings are the only hint of news. */
  takeHint(): void {
    if (this.isLoaded && !this.live.isReady) this.lookSoon();
  }

  look(): void {
    this.quietLooks = 0;
    void this.catchUp();
  }

  /** The socket may not have noticed that the network went away. */
  reconnect(): void {
    if (this.token) this.live.connect(this.token);
    this.look();
  }

  async loadEarlier(): Promise<void> {
    const { transcript } = this;
    const before = transcript.items().find((item) => item.seq)?.seq ?? 0;
    const page = await this.visitor.ask((token) => this.gateway.messages(token, { before }));
    for (const item of page.items) transcript.add(item);
    this.hasEarlier = page.more;
    this.listener.changed();
  }

  private lookSoon(): void {
    this.quietLooks = 0;
    this.lookIn(backoff(0));
  }

  private lookIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.catchUp(), ms);
  }

  private async catchUp(): Promise<void> {
    this.stirred = this.busy;
    if (this.busy || this.ended.aborted) return;
    clearTimeout(this.timer);
    this.busy = true;
    try {
      await this.visitor.ask((token) => this.read(token));
      this.listener.reachable(true);
      this.planNextLook();
    } catch (error) {
      if (isFinal(error)) return this.listener.refused(error);
      this.listener.reachable(error instanceof Refusal && error.status < 500);
      this.lookIn(backoff(this.quietLooks++, error));
    } finally {
      this.busy = false;
    }
  }

  private async read(token: string): Promise<void> {
    if (token !== this.token) this.startAs(token);
    for (let more = true; more && !this.ended.aborted; ) {
      const after = this.cursor;
      const page = await this.gateway.messages(token, after === undefined ? undefined : { after });
      if (after === undefined) this.hasEarlier = page.more;
      this.take(page.items, this.isLoaded);
      this.cursor = Math.max(after ?? 0, page.cursor);
      more = page.more && after !== undefined && page.cursor > after;
    }
  }

  /** Another token may be another visitor, with another history. */
  private startAs(token: string): void {
    if (this.token) this.transcript = new Transcript();
    this.token = token;
    this.cursor = undefined;
    if (!this.ended.aborted) this.live.connect(token);
  }

  private take(items: Item[], areNew: boolean): void {
    let isNew = areNew;
    for (const item of items) {
      // A quick reply can be in the very first page of history.
      isNew ||= this.listener.wasJustWritten(item);
      if (!this.transcript.add(item)) continue;
      this.quietLooks = 0;
      if (item.direction === "out" && isNew) this.listener.arrived(item);
    }
    this.listener.changed();
  }

  /** With a socket and nothing missing, there is no next look: an idle visitor costs no requests. */
  private planNextLook(): void {
    const poll = this.listener.isWatched() ? pollWatched : pollUnwatched;
    const wait = backoff(this.quietLooks++, undefined, this.live.isReady ? slowestLook : poll);
    const unsure = this.looksOwed-- > 0 || !this.transcript.isStoredBy(this.cursor ?? 0);
    if (this.stirred) this.lookIn(0);
    else if (unsure || !this.live.isReady) this.lookIn(wait);
  }
}
