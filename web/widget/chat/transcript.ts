import type { Item } from "./protocol";

export function keyOf({ direction, clientId, id }: Pick<Item, "direction" | "clientId" | "id">): string {
  return direction === "in" && clientId ? `in:${clientId}` : id;
}

/** The messages that the gateway has told of, each once, however often and by whichever way they came. */
export class Transcript {
  private readonly entries = new Map<string, { item: Item; place: number }>();
  lastSeq = 0;

  /** Reports whether the message was unknown. */
  add(item: Item): boolean {
    const known = this.entries.get(keyOf(item));
    if (known && (known.item.seq || !item.seq) && (known.item.id || !item.id)) return false;
    // Until it is stored, a message stays after what came before it, so that its answer shows below it.
    this.entries.set(keyOf(item), { item, place: item.seq || known?.place || this.lastSeq + 0.5 });
    this.lastSeq = Math.max(this.lastSeq, item.seq ?? 0);
    return !known;
  }

  get(key: string): Item | undefined {
    return this.entries.get(key)?.item;
  }

  items(): Item[] {
    return [...this.entries.values()].sort((a, b) => a.place - b.place).map((entry) => entry.item);
  }

  /** Whether the stored history, read up to cursor, holds all of it. */
  isStoredBy(cursor: number): boolean {
    return cursor >= this.lastSeq && this.items().every((item) => item.seq);
  }
}
