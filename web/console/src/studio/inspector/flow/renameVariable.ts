import type { Action, Block, Definition, Values } from "../../model/definition";
import { quotedText } from "../expressions/syntax";

const token = new RegExp(String.raw`${quotedText}|\x60[^\x60]*\x60|[\p{L}\p{Nd}_]+`, "gu");
const placeholder = new RegExp(String.raw`\{\{(?:${quotedText}|\{[^{}]*\}|[^"'{])*?\}\}`, "gsu");

/** Gives a variable a new name, and changes all that reads or sets it. */
export function renameVariable(definition: Definition, from: string, to: string): void {
  const name = (given: string) => (given === from ? to : given);
  const keys = <Value>(map: Record<string, Value>) =>
    Object.fromEntries(Object.entries(map).map(([key, value]) => [name(key), value]));
  const expression = (source: string) =>
    source.replace(token, (word, at: number) => {
      if (word !== from) return word;
      const [before, after] = [source.slice(0, at), source.slice(at + word.length)];
      const isField = /(?<!\.)\.\s*$/.test(before);
      const isKey = /^\s*:/.test(after) && /[{,]\s*$/.test(before);
      return isField || isKey || /^\s*\(/.test(after) ? word : to;
    });
  const text = (source: string) => source.replace(placeholder, expression);

  function rewrite<Holder extends object>(
    holder: Holder | undefined,
    how: (source: string) => string,
    ...fields: (keyof Holder)[]
  ) {
    for (const field of fields) {
      const value = holder?.[field];
      if (holder && typeof value === "string") holder[field] = how(value) as Holder[keyof Holder];
    }
  }
  const values = (map: Values = {}) => rewrite(map, expression, ...Object.keys(map));
  /** Every string in it is a text, but for those under the keys left out. */
  function texts(tree: object | undefined, ...except: string[]) {
    for (const [key, value] of Object.entries(tree ?? {})) {
      if (except.includes(key)) continue;
      if (typeof value === "object") texts(value, ...except);
      else rewrite(tree as Values, text, key);
    }
  }

  function action(one: Action) {
    const { send, set, contact, recordEvent, tool, script, wait } = one;
    rewrite(one, expression, "when");
    texts(send, "options", "data");
    rewrite(send?.options, expression, "from");
    // There, item and result are not the variables of those names.
    if (from !== "item") rewrite(send?.options, expression, "label", "value", "description");
    if (from !== "result") rewrite(tool, expression, "pick");
    for (const map of [set, send?.form?.data, contact?.fields, recordEvent?.properties, tool?.with, script?.with])
      values(map);
    if (set && Object.hasOwn(set, from)) one.set = keys(set);
    rewrite(contact, expression, "name");
    texts(contact, "name", "fields");
    rewrite(recordEvent, text, "name");
    rewrite(tool, name, "save", "saveStatus");
    rewrite(script, name, "save");
    rewrite(wait, expression, "until");
    rewrite(wait, text, "reply");
  }

  function block(one: Block) {
    const { actions = [], leavingActions = [], outputConditions = [], input, event, subflow, jump } = one;
    [...actions, ...leavingActions].forEach(action);
    rewrite(one, text, "queue", "next");
    rewrite(one, expression, "priority");
    rewrite(input, name, "save");
    rewrite(input, text, "retry");
    rewrite(input, expression, "valid");
    rewrite(event, name, "save");
    rewrite(event, text, "key", "reply");
    values(subflow?.with);
    values(jump?.with);
    if (subflow?.save && Object.hasOwn(subflow.save, from)) subflow.save = keys(subflow.save);
    for (const condition of outputConditions) {
      rewrite(condition, expression, "when");
      rewrite(condition, text, "next");
    }
  }

  definition.variables = keys(definition.variables ?? {});
  if (definition.sensitive?.includes(from)) definition.sensitive = definition.sensitive.map(name);
  for (const command of definition.commands ?? []) rewrite(command, expression, "when");
  definition.globalActions?.forEach(action);
  definition.closingActions?.forEach(action);
  Object.values(definition.blocks).forEach(block);
}
