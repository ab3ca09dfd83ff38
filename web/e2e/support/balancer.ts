import { createServer, request as forward, type IncomingMessage, type ServerResponse } from "node:http";
import { connect, type Socket } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import type { Running } from "./installation";
import { listen } from "./net";

/** A load balancer that takes the gateways in turn, dead or alive, and can play a bad network. */
export class Balancer {
  url = "";
  /** As "METHOD /path", websockets included. */
  readonly requests: string[] = [];
  /** The gateway of each open websocket. */
  readonly sockets = new Map<Duplex, Running>();
  refusesSockets = false;
  /** How many messages will reach a gateway and have their answer lost. */
  answersToLose = 0;
  /** Refuses uploads above this size, as nginx does by default above 1 MB. */
  maxBodyBytes = Number.POSITIVE_INFINITY;
  private down = false;
  private turn = 0;
  private readonly connections = new Set<Socket>();
  private readonly server = createServer((request, response) => this.relay(request, response));

  constructor(readonly gateways: Running[]) {}

  async open(): Promise<void> {
    this.server.on("upgrade", (request, socket) => this.tunnel(request, socket));
    this.server.on("connection", (socket) => {
      this.connections.add(socket.on("close", () => this.connections.delete(socket)));
      if (this.down) socket.destroy();
    });
    this.url = `http://127.0.0.1:${await listen(this.server)}`;
  }

  setDown(down: boolean): void {
    this.down = down;
    if (down) for (const connection of this.connections) connection.destroy();
  }

  close(): void {
    this.setDown(true);
    this.server.close();
  }

  private pick(request: IncomingMessage): Running {
    this.requests.push(`${request.method} ${request.url?.split("?")[0]}`);
    return this.gateways[this.turn++ % this.gateways.length] as Running;
  }

  private relay(request: IncomingMessage, response: ServerResponse): void {
    const { method, url: path, headers } = request;
    if (Number(headers["content-length"]) > this.maxBodyBytes) {
      request.resume().on("end", () => response.writeHead(413, { "Access-Control-Allow-Origin": "*" }).end());
      return;
    }
    const upstream = forward({ host: "127.0.0.1", port: this.pick(request).port, method, path, headers, agent: false });
    upstream.on("error", () => (response.headersSent ? response.destroy() : response.writeHead(502).end()));
    upstream.on("response", (answer) => {
      if (answer.statusCode === 202 && this.answersToLose > 0) {
        this.answersToLose--;
        answer.resume();
        response.writeHead(504).end();
      } else {
        pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers), () => {});
      }
    });
    request.pipe(upstream);
  }

  private tunnel(request: IncomingMessage, socket: Duplex): void {
    const gateway = this.pick(request);
    if (this.refusesSockets) {
      socket.destroy();
      return;
    }
    const upstream = connect(gateway.port, "127.0.0.1");
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${request.url} HTTP/1.1\r\n${headers.join("")}\r\n`);
    upstream.once("data", () => this.sockets.set(socket, gateway));
    pipeline(socket, upstream, socket, () => this.sockets.delete(socket));
  }
}
