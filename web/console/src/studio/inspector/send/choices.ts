import type { Block, Button } from "../../model/definition";
import { type Clause, readClauses, writeClauses } from "../expressions/clauses";
import { quote, quotedText, unquote } from "../expressions/syntax";
import { asText } from "../form/tree";

// A button leads somewhere through a condition of its block: input.choice == "ID".

export const choiceName = "input.choice";

export const idOf = ({ id, title }: Button) => asText(id) || asText(title);

export function offeredButtons(block?: Block): Button[] {
  return (block?.actions ?? []).flatMap(({ send }) => [
    ...(send?.buttons ?? []),
    ...(send?.cards ?? []).flatMap((card) => card.buttons ?? []),
  ]);
}

export const offeredIds = (block?: Block) => offeredButtons(block).map(idOf);

function chosenIn({ subject, comparison, value }: Clause): string | undefined {
  return subject === choiceName && comparison === "is" && typeof value === "string" ? unquote(value) : undefined;
}

/** The id that a condition asks for, if it asks nothing else. */
export function choiceOf(when: unknown): string | undefined {
  const [only, ...others] = readClauses(asText(when))?.clauses ?? [];
  return only && others.length === 0 ? chosenIn(only) : undefined;
}

function setConditions(block: Block, conditions: NonNullable<Block["outputConditions"]>): void {
  if (conditions.length > 0) block.outputConditions = conditions;
  else delete block.outputConditions;
}

const stopsFor = (block: Block) => block.input ?? block.event ?? block.subflow ?? block.type;

/** With "", the choice is left to the block's other ways out. */
export function leadChoice(block: Block, id: string, next: string): void {
  const conditions = block.outputConditions ?? [];
  const at = conditions.findIndex(({ when }) => choiceOf(when) === id);
  const condition = conditions[at];
  if (next && !stopsFor(block)) block.input = { type: "choice" };
  if (next && condition) condition.next = next;
  else if (next) setConditions(block, [...conditions, { when: `${choiceName} == ${quote(id)}`, next }]);
  else if (condition) setConditions(block, conditions.toSpliced(at, 1));
}

const mention = new RegExp(String.raw`(?<![\p{L}\p{Nd}_.])(input\.choice\s*[=!]=\s*)(${quotedText})`, "gu");

/** All that is decided once the customer has chosen. */
const guards = (block: Block) => [...(block.outputConditions ?? []), ...(block.leavingActions ?? [])];

export function mentionsChoice(block: Block, id: string): boolean {
  return guards(block).some(({ when }) =>
    [...asText(when).matchAll(mention)].some((found) => unquote(found[2] ?? "") === id),
  );
}

export function renameChoice(block: Block, from: string, to: string): void {
  for (const guard of guards(block)) {
    if (typeof guard.when !== "string") continue;
    guard.when = guard.when.replace(mention, (all, lead, id) => (unquote(id) === from ? lead + quote(to) : all));
  }
}

/** Takes out of the block's conditions what can no longer be true. */
export function forgetChoices(block: Block, ids: string[]): void {
  const isGone = (clause: Clause) => ids.some((id) => id === chosenIn(clause));
  const kept = (block.outputConditions ?? []).flatMap((condition) => {
    const rows = readClauses(asText(condition.when));
    if (!rows?.clauses.some(isGone)) return [condition];
    const clauses = rows.clauses.filter((clause) => !isGone(clause));
    return rows.any && clauses.length > 0 ? [{ ...condition, when: writeClauses({ any: true, clauses }) }] : [];
  });
  setConditions(block, kept);
}
