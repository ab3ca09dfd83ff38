import type { Content } from "../../shared/content";
import { WaitingFiles } from "./files";
import { backoff, type Gateway, isFinal, Refusal } from "./gateway";
import type { Draft } from "./protocol";
import type { Shelf } from "./shelf";
import type { Visitor } from "./visitor";

const prefix = "outbox:";

/** The status of a failure that is not the gateway's: the browser no longer has the file. */
export const fileGone = 0;

/** A message of the visitor's, from when it is written until it shows in the stored history. */
export interface Pending {
  clientId: string;
  /** In milliseconds, and later than every message before it. */
  at: number;
  state: "sending" | "sent" | "failed";
  draft: Draft;
  filename?: string;
  failure?: { status: number; detail: string };
}

interface Listener {
  changed(): void;
  accepted(message: Pending): void;
  reachable(yes: boolean): void;
}

export function contentOf({ draft, filename }: Pending): Content {
  return { text: draft.text, location: draft.location, media: filename ? { kind: "document", filename } : undefined };
}

/**
 * Sends messages in order, one at a time, until each is accepted or refused for good.
 * Each has a storage key of its own, so tabs never overwrite one another's; any
 * tab may send any of them, since the gateway ignores a repeated clientId.
 */
export class Outbox {
  private readonly files = new WaitingFiles();
  private busy = false;
  private failures = 0;
  private timer?: number;

  constructor(
    private readonly gateway: Gateway,
    private readonly visitor: Visitor,
    private readonly shelf: Shelf,
    private readonly listener: Listener,
  ) {}

  all(): Pending[] {
    return this.shelf
      .names()
      .flatMap((name) => (name.startsWith(prefix) && this.shelf.get<Pending>(name)) || [])
      .sort((a, b) => a.at - b.at || a.clientId.localeCompare(b.clientId));
  }

  add(draft: Draft): void {
    this.put({ clientId: newClientId(), at: this.nextTime(), state: "sending", draft });
  }

  async addFile(file: File): Promise<void> {
    const clientId = newClientId();
    await this.files.put(clientId, file);
    this.put({ clientId, at: this.nextTime(), state: "sending", draft: {}, filename: file.name });
  }

  retry(clientId: string): void {
    this.update(clientId, { state: "sending", failure: undefined, at: this.nextTime() });
    void this.flush();
  }

  remove({ clientId, filename }: Pending): void {
    this.shelf.remove(prefix + clientId);
    if (filename) void this.files.remove(clientId);
  }

  async flush(): Promise<void> {
    if (this.busy) return;
    clearTimeout(this.timer);
    this.busy = true;
    try {
      for (let message = this.next(); message; message = this.next()) await this.deliver(message);
      this.failures = 0;
    } catch (error) {
      this.listener.reachable(error instanceof Refusal && error.status < 500);
      this.timer = setTimeout(() => this.flush(), backoff(this.failures++, error));
    } finally {
      this.busy = false;
    }
  }

  private next(): Pending | undefined {
    return this.all().find((message) => message.state === "sending");
  }

  private async deliver(message: Pending): Promise<void> {
    const { clientId, filename } = message;
    try {
      const draft = filename ? await this.shelf.exclusively(clientId, () => this.upload(clientId)) : message.draft;
      if (!draft) return;
      await this.visitor.ask((token) => this.gateway.send(token, clientId, draft));
      this.listener.accepted(message);
      this.update(clientId, { state: "sent" });
    } catch (error) {
      if (!isFinal(error)) throw error;
      this.update(clientId, { state: "failed", failure: { status: error.status, detail: error.detail } });
    }
    this.listener.reachable(true);
  }

  /** Gives the draft with its fileId, which another tab may have got meanwhile, or nothing if the message is gone. */
  private async upload(clientId: string): Promise<Draft | undefined> {
    const file = await this.files.get(clientId);
    const known = this.shelf.get<Pending>(prefix + clientId)?.draft;
    if (!known || known.fileId) return known;
    // A file that was moved or edited would fail like a network that never returns.
    const readable = await file
      ?.slice(0, 1)
      .arrayBuffer()
      .catch(() => undefined);
    if (!file || !readable) throw new Refusal(fileGone, "the file can no longer be read");
    const draft = { fileId: await this.visitor.ask((token) => this.gateway.upload(token, file)) };
    return this.update(clientId, { draft })?.draft;
  }

  private put(message: Pending): void {
    this.shelf.set(prefix + message.clientId, message);
    this.listener.changed();
    void this.flush();
  }

  /** Leaves gone what was removed meanwhile. */
  private update(clientId: string, change: Partial<Pending>): Pending | undefined {
    const current = this.shelf.get<Pending>(prefix + clientId);
    const updated = current && { ...current, ...change };
    if (updated) this.shelf.set(prefix + clientId, updated);
    this.listener.changed();
    return updated;
  }

  private nextTime(): number {
    return Math.max(Date.now(), ...this.all().map((message) => message.at + 1));
  }
}

/** crypto.randomUUID is missing from pages served over plain HTTP. */
function newClientId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
