import type { Action, Block, Send } from "./definition";
import { portsOf } from "./ports";

/** What a block is mainly for. The palette has one of each. */
export type Kind =
  | "message"
  | "menu"
  | "question"
  | "condition"
  | "split"
  | "set"
  | "contact"
  | "recordEvent"
  | "wait"
  | "tool"
  | "script"
  | "event"
  | "people"
  | "agent"
  | "subflow"
  | "jump";

/** One thing that a block does, in a few words. */
export interface Line {
  kind: Kind | "more";
  text: string;
  rows: number;
}

export interface Outline {
  kind: Kind;
  lines: Line[];
  /** From the top of the block to its first port, and to its foot. */
  portsTop: number;
  height: number;
}

/** In pixels. Knowing them here lets a flow be laid out, and scrolled, without drawing every block. */
export const sizes = { width: 240, head: 36, row: 18, lineGap: 4, port: 24, foot: 4 };

const maxActionLines = 3;
const lettersInARow = 32;

function gist(send: Send): string {
  const { text, media, link, cards, location, template, contacts, pix, reaction } = send;
  const rest = [link?.title, cards?.[0]?.title, template?.name, location?.name, contacts?.[0]?.name, pix && "Pix"];
  return [text, media?.filename, media?.url, media?.kind, reaction, ...rest].find(Boolean) ?? "";
}

function line(kind: Line["kind"], text = ""): Line {
  return { kind, text, rows: kind === "message" && text.length > lettersInARow ? 2 : 1 };
}

function actionLine({ send, set, contact, recordEvent, tool, script, wait }: Action): Line {
  if (send) return line("message", gist(send));
  if (tool) return line("tool", tool.name);
  if (script) return line("script", script.save);
  if (wait) return line("wait", wait.for ?? wait.until);
  if (recordEvent) return line("recordEvent", recordEvent.name);
  if (contact) return line("contact", [...Object.keys(contact.fields ?? {}), ...(contact.addTags ?? [])].join(", "));
  return line("set", Object.keys(set ?? {}).join(", "));
}

function stopLine({ type, queue, agent, input, event, subflow }: Block): Line | undefined {
  if (type) return type === "agent" ? line("agent", agent) : line("people", queue);
  if (input) return line("question", input.save);
  if (event) return line("event", event.key);
  return subflow && line("subflow", subflow.flow);
}

function kindOf(block: Block, lines: Line[]): Kind {
  const stop = stopLine(block)?.kind as Kind | undefined;
  const offers = block.actions?.some(({ send }) => send?.buttons?.length || send?.options);
  if (stop) return stop === "question" && offers ? "menu" : stop;
  if (block.jump) return "jump";
  if (block.split?.length) return "split";
  const done = lines.map(({ kind }) => kind as Kind);
  const main = (["tool", "message"] as const).find((kind) => done.includes(kind));
  return main ?? (block.outputConditions?.length ? "condition" : (done[0] ?? "message"));
}

function findOutline(block: Block): Outline {
  const entering = (block.actions ?? []).map(actionLine);
  const leaving = (block.leavingActions ?? []).map(actionLine);
  // What the customer reads tells most about a block.
  const all = [...entering, ...leaving];
  const shown = all
    .toSorted((a, b) => Number(b.kind === "message") - Number(a.kind === "message"))
    .slice(0, maxActionLines);
  const lines = [
    ...entering.filter((action) => shown.includes(action)),
    stopLine(block),
    ...leaving.filter((action) => shown.includes(action)),
    all.length > shown.length && line("more", String(all.length - shown.length)),
    block.jump && line("jump", block.jump.flow),
  ].filter((found): found is Line => Boolean(found));
  const portsTop = lines.reduce(
    (top, { rows }) => top + rows * sizes.row + sizes.lineGap,
    sizes.head + (lines.length && 8),
  );
  return {
    kind: kindOf(block, all),
    lines,
    portsTop,
    height: portsTop + portsOf(block).length * sizes.port + sizes.foot,
  };
}

const known = new WeakMap<Block, Outline>();

/** For a block that will not change. */
export function outlineOf(block: Block): Outline {
  const outline = known.get(block) ?? findOutline(block);
  known.set(block, outline);
  return outline;
}
