import io from "socket.io-client/dist/socket.io.slim.js";
import { backoff, type Gateway } from "./gateway";
import type { Item } from "./protocol";

interface Listener {
  /** Every later event will arrive; earlier ones may have been missed. */
  ready(): void;
  lost(): void;
  message(item: Item): void;
  typing(ms: number): void;
}

/** The socket. It reconnects here, since Socket.IO gives up when it is the server that hangs up. */
export class Live {
  isReady = false;
  private socket?: ReturnType<typeof io>;
  private failures = 0;
  private timer?: number;

  constructor(
    private readonly gateway: Gateway,
    private readonly listener: Listener,
  ) {}

  connect(token: string): void {
    this.close();
    const { origin, pathname } = new URL(this.gateway.base);
    const lost = (wasReady = this.isReady) => {
      this.close();
      this.timer = setTimeout(() => this.connect(token), backoff(this.failures++, undefined, 30_000));
      if (wasReady) this.listener.lost();
    };
    this.socket = io(origin, {
      path: `${pathname}webchat/socket.io`,
      query: { channel: this.gateway.channel, token },
      transports: ["websocket"],
      reconnection: false,
      forceNew: true,
      timeout: 10_000,
    })
      .on("ready", () => {
        this.isReady = true;
        this.failures = 0;
        this.listener.ready();
      })
      .on("message", this.listener.message)
      .on("typing", ({ ms }: { ms: number }) => this.listener.typing(ms));
    for (const event of ["disconnect", "connect_error", "error"]) this.socket.on(event, () => lost());
  }

  close(): void {
    clearTimeout(this.timer);
    this.isReady = false;
    this.socket?.off().close();
    this.socket = undefined;
  }
}
