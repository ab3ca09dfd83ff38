import { texts as shellTexts } from "../../texts";
import { texts } from "../texts";
import type { en } from "../texts/en";
import type { Finding } from "./store";

type Key = Exclude<keyof typeof en.findings, "start">;

/** The server speaks English, and of YAML. What one meets while building is said in the builder's own words. */
const patterns: Record<Key, RegExp> = {
  text: /^text is required$/,
  expression: /^an expression is required/,
  target: /^the name of a block is required$/,
  noBlock: /^there is no block "(.*)"$/,
  unreachable: /^nothing leads to this block/,
  loop: /^this loop never waits and never ends: (.*)$/,
  variable: /unknown (?:variable "|name )([^\s":]+)/,
  chooseTool: /^the name of a resource of kind Tool is required$/,
  chooseFlow: /^the name of a resource of kind Flow is required$/,
  chooseAgent: /^the name of an agent is required$/,
  chooseVariable: /^name at least one variable to set$/,
  script: /^a script is required$/,
  noFlow: /^there is no Flow\/(.*), here or already applied$/,
  noResource: /^there is no \w+\/(.*), here or already applied$/,
  parameter: /^Tool\/.* requires the parameter "(.*)"$/,
  sameButton: /^an earlier button has the same id|^a button of an earlier card has the same id/,
  unclosed: /^\{\{ is never closed/,
  needsOnInvalid: /^attempts needs onInvalid/,
  needsTimeout: /^onTimeout needs timeout/,
  strayContinue: /^continueOnTimeout needs timeout/,
  replyOrLeave: /^give reply or onMessage, not both/,
  needsType: /^retry and onInvalid need a type/,
  needsPattern: /^type: regex and pattern go together/,
  strayBounds: /^min and max are for/,
  crossedBounds: /^min is more than max/,
  needsSave: /^pick needs save/,
  needsFile: /^give either url or fileId/,
  needsChange: /^give at least one of name, fields/,
  needsEnd: /^a wait has exactly one of/,
  needsKeyword: /^a command needs keywords or when/,
  needsAddress: /^a contact needs phone or email/,
  needsOrder: /^give all of amount, item/,
  lonelyReaction: /^a reaction is a message of its own/,
  strayList: /^list and listLabel need/,
  split: /^the text is longer than (\d+) characters, so it is split/,
  splitBytes: /^the text is longer than (\d+) bytes.*, so it is split/,
  longBody: /^the text above a button is longer than (\d+)/,
  longCaption: /^the caption is longer than (\d+)/,
  longFrame: /^a header or footer of more than (\d+)/,
  longOption: /^the option "(.*)" is longer than (\d+) characters, so it is cut/,
  longLabel: /^the label "(.*)" is longer than (\d+)/,
  longLink: /^the link's title "(.*)" is longer than (\d+)/,
  crowdedLink: /^a link cannot be a button/,
  brokenLine: /^a template's parameter cannot have line breaks/,
  numbered: /so the options become a numbered menu$/,
  longCard: /^a card's title or text is longer than (\d+)/,
  fullCard: /^a card has room for (\d+) buttons of (\d+)/,
  asAddress: /is sent as its URL$/,
  noForms: /^a form cannot be opened/,
  noTemplates: /^there are no templates/,
};

function say(message: string): Pick<Finding, "message" | "variable"> {
  const [, channel, limit] = /^on (whatsapp|instagram|webchat), (.*)/.exec(message) ?? [];
  if (limit) return { message: `${shellTexts(`channels.${channel as "whatsapp"}`)}: ${say(limit).message}` };
  for (const [key, pattern] of Object.entries(patterns) as [Key, RegExp][]) {
    const [found, first = "", second = ""] = pattern.exec(message) ?? [];
    if (found)
      return { message: texts(`findings.${key}`, { first, second }), variable: key === "variable" ? first : undefined };
  }
  return { message: message.charAt(0).toUpperCase() + message.slice(1) };
}

export function reword(finding: Finding): Finding {
  const { path, message } = finding;
  if (path.at(-2) === "todo") return finding;
  const noStart = path.join() === "start" && message.endsWith("is required");
  return { ...finding, ...(noStart ? { message: texts("findings.start") } : say(message)) };
}
