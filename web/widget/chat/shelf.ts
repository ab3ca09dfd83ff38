/**
 * JSON values under a prefix of the browser's storage. What the browser will
 * not keep (storage blocked or full) is kept in memory, for this page.
 */
export class Shelf {
  private readonly memory = new Map<string, unknown>();

  constructor(
    readonly prefix: string,
    private readonly area: "localStorage" | "sessionStorage" = "localStorage",
  ) {}

  get<Value>(name: string): Value | undefined {
    const stored = () => JSON.parse(window[this.area].getItem(this.prefix + name) ?? "null");
    return this.memory.get(name) ?? attempt(stored) ?? undefined;
  }

  set(name: string, value: unknown): void {
    try {
      window[this.area].setItem(this.prefix + name, JSON.stringify(value));
      this.memory.delete(name);
    } catch {
      this.memory.set(name, value);
    }
  }

  remove(name: string): void {
    this.memory.delete(name);
    attempt(() => window[this.area].removeItem(this.prefix + name));
  }

  names(): string[] {
    const keys = attempt(() => Object.keys(window[this.area])) ?? [];
    const stored = keys.filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
    return [...new Set([...stored, ...this.memory.keys()])];
  }

  /** Calls listener when another tab changes something here. */
  watch(listener: () => void, signal: AbortSignal): void {
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(this.prefix)) && listener(), { signal });
  }

  /** Runs work in one tab at a time, where the browser can arrange that. */
  async exclusively<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    let began = false;
    try {
      return await navigator.locks.request(this.prefix + name, () => {
        began = true;
        return work();
      });
    } catch (error) {
      if (began) throw error;
      return work();
    }
  }
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
