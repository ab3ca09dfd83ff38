import io from "socket.io-client/dist/socket.io.slim.js";
import { type LiveEvent, liveEvents } from "./events";

/** `connecting` until the first attempt has ended; `lost` from a failure until the socket is ready again. */
export type ConnectionState = "connecting" | "live" | "lost";

type Listener = (event: LiveEvent, payload: unknown) => void;

/** The socket. It reconnects here, since Socket.IO gives up when it is the server that hangs up. */
class Connection {
  state: ConnectionState = "connecting";
  private socket?: ReturnType<typeof io>;
  private failures = 0;
  private timer?: number;
  private readonly listeners = new Set<Listener>();
  private readonly watchers = new Set<() => void>();

  readonly listen = (listener: Listener) => subscribe(this.listeners, listener);
  readonly watch = (watcher: () => void) => subscribe(this.watchers, watcher);

  readonly open = (): void => {
    this.hangUp();
    const socket = io(location.origin, {
      path: "/api/socket.io",
      transports: ["websocket"],
      reconnection: false,
      forceNew: true,
      timeout: 10_000,
    });
    this.socket = socket.on("ready", () => {
      this.failures = 0;
      this.become("live");
    });
    for (const event of liveEvents) {
      socket.on(event, (payload) => {
        for (const listener of this.listeners) listener(event, payload);
      });
    }
    for (const event of ["disconnect", "connect_error", "error"]) socket.on(event, () => this.retry());
  };

  close(): void {
    this.hangUp();
    this.failures = 0;
    this.become("connecting");
  }

  private retry(): void {
    this.hangUp();
    const wait = Math.min(500 * 2 ** this.failures++, 15_000);
    this.timer = window.setTimeout(this.open, wait * (0.5 + Math.random() / 2));
    this.become("lost");
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    this.socket?.off().close();
    this.socket = undefined;
  }

  private become(state: ConnectionState): void {
    this.state = state;
    for (const watcher of this.watchers) watcher();
  }
}

function subscribe<T>(set: Set<T>, member: T): () => void {
  set.add(member);
  return () => void set.delete(member);
}

export const connection = new Connection();
