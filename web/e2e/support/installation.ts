import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { freePort } from "./net";
import type { Person } from "./people";
import { findRedis } from "./programs";

/** A program that a test started. */
export class Running {
  output = "";
  readonly ended: Promise<number | null>;
  private readonly child: ChildProcess;

  constructor(
    command: string,
    readonly args: string[],
    cwd: string,
    env: NodeJS.ProcessEnv,
    readonly port = 0,
    input = "",
  ) {
    this.child = spawn(command, args, { cwd, env, stdio: "pipe" });
    // A program that ends without reading says why in its output.
    this.child.stdin?.on("error", () => {}).end(input);
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.on("data", (chunk) => {
        this.output += chunk;
      });
    }
    const kill = () => this.child.kill("SIGKILL");
    process.on("exit", kill);
    this.ended = once(this.child, "close").then(([code]) => {
      process.off("exit", kill);
      return code;
    });
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  get isAlive(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Gives the exit code. */
  stop(signal: NodeJS.Signals): Promise<number | null> {
    this.child.kill(signal);
    return this.ended;
  }

  async until(ready: () => boolean | Promise<boolean>): Promise<this> {
    await expect.poll(async () => !this.isAlive || (await ready()), { intervals: [50], timeout: 60_000 }).toBe(true);
    if (!this.isAlive) throw new Error(`${this.args.join(" ")} ended:\n${this.output}`);
    return this;
  }
}

/** A throwaway Redis and data folder, and the flowai processes on them. */
export class Installation {
  readonly folder = mkdtempSync(join(tmpdir(), "flowai-web-"));
  private readonly running: Running[] = [];
  readonly env: NodeJS.ProcessEnv = { PATH: process.env.PATH, FLOWAI_DATA_DIR: this.folder };

  async open(): Promise<void> {
    const port = await freePort();
    const redis = this.spawn(findRedis(), ["--bind", "127.0.0.1", "--port", String(port), "--save", ""], port);
    await redis.until(() => redis.output.includes("Ready to accept connections"));
    // Nothing listens there: no test may reach Meta by mistake.
    const nowhere = `http://127.0.0.1:${await freePort()}`;
    Object.assign(this.env, {
      FLOWAI_REDIS_URL: `redis://127.0.0.1:${port}`,
      FLOWAI_META_GRAPH_URL: nowhere,
      FLOWAI_INSTAGRAM_GRAPH_URL: nowhere,
      FLOWAI_CHOREO_LEASE: "2s",
      // No banner comes up in the middle of a test that is about something else.
      FLOWAI_ALERT_INTERVAL: "1h",
    });
  }

  /** Runs a command to its end, and gives its output. */
  async command(args: string[], input?: string): Promise<string> {
    const flowai = this.spawn(process.env.FLOWAI_BINARY ?? "", args, 0, input);
    if ((await flowai.ended) !== 0) throw new Error(`flowai ${args.join(" ")} failed:\n${flowai.output}`);
    return flowai.output;
  }

  async apply(resources: string): Promise<void> {
    writeFileSync(join(this.folder, "resources.yaml"), resources);
    await this.command(["apply", "resources.yaml"]);
  }

  async addUser({ email, name, role, password }: Person): Promise<void> {
    await this.command(["user", "create", email, "--name", name, "--role", role], `${password}\n`);
  }

  /** Starts `flowai run` or `flowai dev` on a free port, and waits until it is ready. */
  async serve(...args: string[]): Promise<Running> {
    const port = await freePort();
    const flowai = this.spawn(process.env.FLOWAI_BINARY ?? "", [...args, `--http-addr=127.0.0.1:${port}`], port);
    return flowai.until(async () => (await fetch(`${flowai.url}/readyz`).catch(() => undefined))?.ok ?? false);
  }

  logs(): string {
    return this.running.map(({ args, output }) => `== ${args.join(" ")}\n${output}`).join("\n");
  }

  async close(): Promise<void> {
    await Promise.all(this.running.map((program) => program.stop("SIGKILL")));
    rmSync(this.folder, { recursive: true });
  }

  private spawn(command: string, args: string[], port?: number, input?: string): Running {
    const program = new Running(command, args, this.folder, this.env, port, input);
    this.running.push(program);
    return program;
  }
}
