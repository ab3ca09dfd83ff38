import type { Gateway } from "./gateway";
import type { Item, Receipt } from "./protocol";
import type { Shelf } from "./shelf";
import type { Visitor } from "./visitor";

/** Gathers a burst of messages into one receipt, since each covers all before it. */
const gatherMs = 300;

/** Remembers, for all tabs, how far the visitor has read, and tells the gateway. */
export class Receipts {
  private timer?: number;

  constructor(
    private readonly gateway: Gateway,
    private readonly visitor: Visitor,
    private readonly shelf: Shelf,
    private readonly ended: AbortSignal,
  ) {}

  unread(items: Item[]): number {
    const seen = this.mark("seen");
    return items.filter((item) => item.direction === "out" && (item.seq ?? 0) > seen).length;
  }

  note(items: Item[], watched: boolean): void {
    const last = items.findLast((item) => item.direction === "out" && item.seq);
    if (!last?.seq) return;
    const { id, seq } = last;
    if (watched) this.advance("seen", seq);
    const status = this.mark("seen") >= seq ? "read" : "delivered";
    clearTimeout(this.timer);
    if (this.mark(status) < seq) this.timer = setTimeout(() => this.report(status, id, seq), gatherMs);
  }

  private async report(status: Receipt, id: string, seq: number): Promise<void> {
    if (this.ended.aborted) return;
    try {
      await this.visitor.ask((token) => this.gateway.receipt(token, status, id));
      this.advance(status, seq);
    } catch {
      // The next change, such as the connection's return, reports it again.
    }
  }

  /** A mark is void under another token, whose messages are numbered afresh. */
  private mark(name: Receipt | "seen"): number {
    const mark = this.shelf.get<{ token: string; seq: number }>(name);
    return mark && mark.token === this.visitor.token ? mark.seq : 0;
  }

  private advance(name: Receipt | "seen", seq: number): void {
    if (seq > this.mark(name) && !this.ended.aborted) this.shelf.set(name, { token: this.visitor.token, seq });
  }
}
