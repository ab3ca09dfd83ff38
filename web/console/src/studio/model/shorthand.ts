import { isRecord } from "../../kit/findings";
import type { Definition } from "./definition";

/** Where a text may stand for a map, and the field that it then fills. `*` is any key or index. */
type Shapes = { [key: string]: Shapes | string } & { $text?: string };

const buttons = { "*": { $text: "title" } };
const placeholders = { "*": { $text: "text" } };
const actions: Shapes = {
  "*": {
    send: {
      $text: "text",
      buttons,
      cards: { "*": { buttons } },
      pix: { $text: "code" },
      template: { header: placeholders, body: placeholders },
    },
    recordEvent: { $text: "name" },
    wait: { $text: "for" },
  },
};
const flow: Shapes = {
  expiry: { $text: "after" },
  globalActions: actions,
  closingActions: actions,
  blocks: { "*": { actions, leavingActions: actions, jump: { $text: "flow" }, subflow: { $text: "flow" } } },
};

function writeOut(value: unknown, shapes: Shapes | string | undefined): unknown {
  if (typeof shapes !== "object") return value;
  if (typeof value === "string" && shapes.$text) return { [shapes.$text]: value };
  if (Array.isArray(value)) return value.map((item) => writeOut(item, shapes["*"]));
  if (!isRecord(value)) return value;
  // The server writes an empty `set` as nothing at all.
  if (shapes === actions["*"] && Object.keys(value).every((key) => key === "when")) return { ...value, set: {} };
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, writeOut(item, shapes["*"] ?? shapes[key])]),
  );
}

/** A definition as the server writes it, in the one shape that the builder edits. The server reads either. */
export function expand(definition: unknown): Definition {
  const written = writeOut(definition, flow) as Partial<Definition>;
  return { ...written, start: written.start ?? "", blocks: written.blocks ?? {} };
}
