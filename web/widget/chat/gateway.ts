import type { Config, Draft, Page, Receipt, User } from "./protocol";

const requestTimeout = 15_000;
const uploadTimeout = 300_000;

/** An answer other than a success. Its detail is the gateway's reason, or empty if a proxy answered. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly detail: string,
    readonly retryAfterMs = 0,
  ) {
    super(detail || `HTTP ${status}`);
  }
}

/** Whether asking again would be refused again. Anything else is waited out. */
export function isFinal(error: unknown): error is Refusal {
  return error instanceof Refusal && error.status < 500 && ![401, 408, 429].includes(error.status);
}

/** The wait before another try, spread so that a gateway's visitors do not all return at once. */
export function backoff(failures: number, error?: unknown, ceiling = 8000): number {
  const wait = Math.min(400 * 2 ** failures, ceiling) * (0.75 + Math.random() / 2);
  return Math.max(wait, error instanceof Refusal ? error.retryAfterMs : 0);
}

/** One channel's HTTP API. */
export class Gateway {
  constructor(
    /** Ends in a slash. */
    readonly base: string,
    readonly channel: string,
  ) {}

  config(): Promise<Config> {
    return this.call("config");
  }

  async newVisitor(user?: User): Promise<string> {
    return (await this.call<{ token: string }>("visitors", undefined, { user })).token;
  }

  send(token: string, clientId: string, draft: Draft): Promise<unknown> {
    return this.call("messages", token, { clientId, ...draft });
  }

  async upload(token: string, file: File): Promise<string> {
    return (await this.call<{ fileId: string }>(`files?name=${encodeURIComponent(file.name)}`, token, file)).fileId;
  }

  messages(token: string, from?: { after: number } | { before: number }): Promise<Page> {
    const query = Object.entries(from ?? {}).map(([name, seq]) => `?${name}=${seq}`);
    return this.call(`messages${query.join("")}`, token);
  }

  receipt(token: string, status: Receipt, id: string): Promise<unknown> {
    return this.call("receipts", token, { status, id });
  }

  private async call<Answer>(path: string, token?: string, body?: object): Promise<Answer> {
    const file = body instanceof Blob ? body : undefined;
    const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
    if (body) headers["Content-Type"] = file ? file.type || "application/octet-stream" : "application/json";
    // A gateway that froze never answers.
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), file ? uploadTimeout : requestTimeout);
    try {
      const response = await fetch(`${this.base}webchat/${encodeURIComponent(this.channel)}/${path}`, {
        method: body ? "POST" : "GET",
        headers,
        body: file ?? JSON.stringify(body),
        credentials: "omit",
        signal: patience.signal,
      });
      if (response.ok) return (response.status === 204 ? undefined : await response.json()) as Answer;
      const problem: { detail?: string } = await response.json().catch(() => ({}));
      const retryAfter = Number(response.headers.get("Retry-After")) || 0;
      throw new Refusal(response.status, problem.detail ?? "", retryAfter * 1000);
    } finally {
      clearTimeout(timer);
    }
  }
}
