import { type Gateway, Refusal } from "./gateway";
import type { User } from "./protocol";
import type { Shelf } from "./shelf";

/** Who the gateway takes this browser for. All tabs share one token. */
export class Visitor {
  private refused?: string;
  private creating?: Promise<string>;

  constructor(
    private readonly gateway: Gateway,
    private readonly shelf: Shelf,
    private readonly ended: AbortSignal,
    private readonly user?: User,
  ) {}

  get token(): string | undefined {
    return this.shelf.get<string>("token");
  }

  /** Makes a request as the visitor, who is created first if there is none or the gateway no longer knows them. */
  async ask<Answer>(request: (token: string) => Promise<Answer>): Promise<Answer> {
    const token = this.usableToken() ?? (await this.create());
    try {
      return await request(token);
    } catch (error) {
      if (error instanceof Refusal && error.status === 401) this.refused = token;
      throw error;
    }
  }

  private usableToken(): string | undefined {
    return this.token === this.refused ? undefined : this.token;
  }

  private create(): Promise<string> {
    this.creating ??= this.shelf
      .exclusively("token", async () => {
        const created = this.usableToken() ?? (await this.gateway.newVisitor(this.user));
        if (this.ended.aborted) throw new Error("logged out");
        // Without locks, another tab may have been quicker.
        const token = this.usableToken() ?? created;
        this.shelf.set("token", token);
        return token;
      })
      .finally(() => {
        this.creating = undefined;
      });
    return this.creating;
  }
}
