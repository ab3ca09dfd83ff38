import type { Action, Block, Definition } from "./definition";

export type Path = (string | number)[];

export type ExitKind =
  | "condition"
  | "split"
  | "next"
  | "onInvalid"
  | "onTimeout"
  | "onMessage"
  | "onEmpty"
  | "onError"
  | "start"
  | "command"
  | "expiry";

/** A field that names a block. `to` is empty while it leads nowhere. */
export interface Exit {
  kind: ExitKind;
  /** From the block, or for the flow's own exits from the flow. */
  path: Path;
  to: string;
  /** The condition, weight, keywords or tool. */
  detail?: string;
}

function exit(kind: ExitKind, path: Path, to: string | undefined, detail?: string): Exit {
  return { kind, path, to: to ?? "", detail };
}

function actionExits(field: string, actions: Action[] = []): Exit[] {
  return actions.flatMap(({ tool, script, wait, send }, i) => [
    ...(tool ? [exit("onError", [field, i, "tool", "onError"], tool.onError, tool.name)] : []),
    ...(script?.onError ? [exit("onError", [field, i, "script", "onError"], script.onError)] : []),
    ...(wait?.onMessage ? [exit("onMessage", [field, i, "wait", "onMessage"], wait.onMessage)] : []),
    ...(send?.options ? [exit("onEmpty", [field, i, "send", "options", "onEmpty"], send.options.onEmpty)] : []),
  ]);
}

/** The ways out of a block: those that it has, and those that it is likely to want. */
export function exitsOf(block: Block): Exit[] {
  const { input, event, outputConditions = [], split = [] } = block;
  const wanted = (is: unknown, way: Exit) => (is || way.to ? [way] : []);
  return [
    ...outputConditions.map(({ when, next }, i) => exit("condition", ["outputConditions", i, "next"], next, when)),
    ...split.map(({ weight, next }, i) => exit("split", ["split", i, "next"], next, String(weight))),
    ...wanted(split.length === 0 && !block.jump, exit("next", ["next"], block.next)),
    ...wanted(input?.attempts, exit("onInvalid", ["input", "onInvalid"], input?.onInvalid)),
    ...wanted(input?.timeout && !input.continueOnTimeout, exit("onTimeout", ["input", "onTimeout"], input?.onTimeout)),
    ...wanted(event, exit("onTimeout", ["event", "onTimeout"], event?.onTimeout)),
    ...wanted(false, exit("onMessage", ["event", "onMessage"], event?.onMessage)),
    ...actionExits("actions", block.actions),
    ...actionExits("leavingActions", block.leavingActions),
    ...wanted(false, exit("onError", ["onError"], block.onError)),
  ];
}

/** The ways into blocks that start from no block. */
export function entrancesOf(definition: Definition): Exit[] {
  const { start, commands = [], expiry, onError, globalActions, closingActions } = definition;
  return [
    exit("start", ["start"], start),
    ...commands.map(({ keywords, when, next }, i) =>
      exit("command", ["commands", i, "next"], next, keywords?.join(", ") || when),
    ),
    ...(expiry ? [exit("expiry", ["expiry", "next"], expiry.next, expiry.after)] : []),
    ...(onError ? [exit("onError", ["onError"], onError)] : []),
    ...actionExits("globalActions", globalActions),
    ...actionExits("closingActions", closingActions),
  ];
}

const required: ExitKind[] = ["condition", "split", "start", "command"];

/** Points an exit of a block or flow at a block, or with "" at none. */
export function lead(owner: Block | Definition, { kind, path }: Exit, to: string): void {
  const field = path.at(-1) as string;
  type Tree = Record<string | number, unknown>;
  const holder = path.slice(0, -1).reduce((tree, step) => tree[step] as Tree, owner as unknown as Tree);
  if (to || required.includes(kind)) holder[field] = to;
  else delete holder[field];
}

/** Changes every exit that leads to one of the keys, to lead to its value. */
export function redirect(definition: Definition, targets: Map<string, string>): void {
  const follow = (owner: Block | Definition, exits: Exit[]) => {
    for (const way of exits) {
      const to = targets.get(way.to);
      if (to !== undefined) lead(owner, way, to);
    }
  };
  follow(definition, entrancesOf(definition));
  for (const block of Object.values(definition.blocks)) follow(block, exitsOf(block));
}
