import { useSyncExternalStore } from "react";

/**
 * A value that outlives the components that show it, a reload and the tab. Where the
 * browser's storage is full or forbidden, it lasts as long as the page.
 */
export class Shelf<T> {
  private value: T;
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly key: string,
    private readonly empty: T,
  ) {
    this.value = this.read();
    addEventListener("storage", (event) => {
      if (event.key === key) this.show(this.read());
    });
  }

  readonly get = (): T => this.value;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  update(change: (value: T) => T): void {
    this.show(change(this.value));
    try {
      localStorage.setItem(this.key, JSON.stringify(this.value));
    } catch {
      // It is still in memory.
    }
  }

  private show(value: T): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }

  private read(): T {
    try {
      return JSON.parse(localStorage.getItem(this.key) ?? "null") ?? this.empty;
    } catch {
      return this.empty;
    }
  }
}

/** Reads a part of a shelf, and draws again only when that part changes. */
export function useShelf<T, Part>(shelf: Shelf<T>, select: (value: T) => Part): Part {
  return useSyncExternalStore(shelf.subscribe, () => select(shelf.get()));
}
