import type { Block, Button } from "./definition";
import { type Exit, exitsOf, lead } from "./exits";

/** An exit as the canvas offers it. That of a button has no path until it leads somewhere. */
export interface Port extends Exit {
  id: string;
  button?: Button;
}

const maxButtonPorts = 10;

const idOf = ({ id, title }: Button) => id || title;

function choiceOf({ kind, detail = "" }: Exit): string | undefined {
  const quoted =
    kind === "condition" && /^input\.choice\s*==\s*(?:"((?:[^"\\]|\\.)*)"|'([^'\\]*)')$/.exec(detail.trim());
  return quoted ? (quoted[1]?.replace(/\\(.)/g, "$1") ?? quoted[2]) : undefined;
}

function findPorts(block: Block): Port[] {
  const buttons = (block.input && !block.input.asTyped ? (block.actions ?? []) : [])
    .flatMap(({ send }) => [...(send?.buttons ?? []), ...(send?.cards ?? []).flatMap((card) => card.buttons ?? [])])
    .filter((button) => idOf(button) && !idOf(button).includes("{{"));
  const ports: Port[] = exitsOf(block).map((exit) => {
    const choice = choiceOf(exit);
    return { ...exit, id: exit.path.join("."), button: buttons.find((button) => idOf(button) === choice) };
  });
  // Where other conditions read the answer, a button without its own is no loose end.
  if (buttons.length > maxButtonPorts || ports.some(({ kind, button }) => kind === "condition" && !button))
    return ports;
  const menu = buttons.map(
    (button, i): Port =>
      ports.find((port) => port.button === button) ?? {
        kind: "condition",
        path: [],
        to: "",
        id: `button.${i}`,
        button,
      },
  );
  return [...menu, ...ports.filter((port) => !menu.includes(port))];
}

const known = new WeakMap<Block, Port[]>();

/** For a block that will not change; one that is being edited has `exitsOf`. */
export function portsOf(block: Block): Port[] {
  const ports = known.get(block) ?? findPorts(block);
  known.set(block, ports);
  return ports;
}

export function connect(block: Block, port: Port, to: string): void {
  if (port.button && port.path.length === 0) {
    const when = `input.choice == ${JSON.stringify(idOf(port.button))}`;
    block.outputConditions = [...(block.outputConditions ?? []), { when, next: to }];
  } else {
    lead(block, port, to);
  }
}

/** A button's condition goes with its arrow. Any other was written by somebody, and stays. */
export function disconnect(block: Block, ports: Port[]): void {
  for (const port of ports) lead(block, port, "");
  const spent = ports.filter(({ button }) => button).map(({ path }) => path[1]);
  if (spent.length === 0) return;
  block.outputConditions = block.outputConditions?.filter((_, i) => !spent.includes(i));
  if (!block.outputConditions?.length) delete block.outputConditions;
}
