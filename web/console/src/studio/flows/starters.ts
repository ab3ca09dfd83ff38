import i18next from "i18next";
import { blank } from "../builder/api";
import type { Action, Block, Definition } from "../model/definition";
import { tidy } from "../model/layout";
import { texts } from "../texts";
import type { en } from "../texts/en";

// The starters name no queue, tool or agent, so that each can be published on any installation.

type Step = keyof typeof en.steps;

// Read as they are: to i18next, {{ }} would be a placeholder of its own.
const wordsOf = (step: Step): { title: string; text: string; button?: string } =>
  i18next.getResource(i18next.language, "studio", `steps.${step}`);

/** A block that says its words, and then does the rest. */
function step(name: Step, { actions = [], ...rest }: Block = {}): Record<string, Block> {
  const { title, text } = wordsOf(name);
  return { [name]: { title, actions: [{ send: { text } }, ...actions], ...rest } };
}

/** A block with a button for each of the steps that it leads to. */
function menu(name: Step, choices: Step[]): Record<string, Block> {
  const { title, text } = wordsOf(name);
  const buttons = choices.map((id) => ({ id, title: wordsOf(id).button ?? wordsOf(id).title }));
  const outputConditions = choices.map((id) => ({ when: `input.choice == "${id}"`, next: id }));
  return { [name]: { title, actions: [{ send: { text, buttons } }], input: { type: "choice" }, outputConditions } };
}

const record = (name: string, properties?: Record<string, string>): Action => ({ recordEvent: { name, properties } });

const starters = {
  blank: () => blank,
  reception: () => ({
    start: "welcome",
    commands: [{ keywords: ["menu"], next: "subjects" }],
    blocks: {
      ...step("welcome", { next: "subjects" }),
      ...menu("subjects", ["hours", "prices", "person"]),
      ...step("hours", { next: "more" }),
      ...step("prices", { next: "more" }),
      ...step("person", { type: "humanAttendance" }),
      ...menu("more", ["subjects", "bye"]),
      ...step("bye"),
    },
  }),
  lead: () => ({
    start: "name",
    variables: { name: "", email: "", need: "" },
    blocks: {
      ...step("name", { input: { type: "text", save: "name" }, next: "email" }),
      ...step("email", { input: { type: "email", save: "email", attempts: 3, onInvalid: "person" }, next: "need" }),
      ...step("need", { input: { type: "text", save: "need" }, next: "noted" }),
      ...step("noted", {
        actions: [
          { contact: { name: "name", fields: { email: "email", need: "need" }, addTags: ["lead"] } },
          record("lead"),
        ],
      }),
      ...step("person", { type: "humanAttendance" }),
    },
  }),
  booking: () => ({
    start: "day",
    variables: { day: "" },
    blocks: {
      ...step("day", {
        input: { type: "date", save: "day", timeout: "30m", onTimeout: "later" },
        outputConditions: [{ when: "day < dateOf(now)", next: "past" }],
        next: "confirm",
      }),
      ...step("past", { next: "day" }),
      ...menu("confirm", ["requested", "day"]),
      ...step("requested", { actions: [record("booking", { day: "day" })], type: "humanAttendance" }),
      ...step("later"),
    },
  }),
  survey: () => ({
    start: "score",
    variables: { score: 0, reason: "" },
    blocks: {
      ...step("score", {
        input: { type: "number", save: "score", min: 0, max: 10 },
        leavingActions: [record("survey", { score: "score" })],
        outputConditions: [{ when: "score <= 6", next: "reason" }],
        next: "thanks",
      }),
      ...step("reason", { input: { type: "text", save: "reason" }, next: "sorry" }),
      ...step("sorry", { type: "humanAttendance" }),
      ...step("thanks"),
    },
  }),
} satisfies Record<string, () => Definition>;

export type Starter = keyof typeof starters;

export const starterNames = Object.keys(starters) as Starter[];

/** In the console's language, which also becomes that of the flow's dates and built-in texts. */
export function startFrom(starter: Starter): Definition {
  return tidy({ ...starters[starter](), locale: texts("flows.locale") });
}
