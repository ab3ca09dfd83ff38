import { texts as studioTexts } from "../texts";
import { texts } from "./texts";
import type { en } from "./texts/en";

// The server speaks English, and of YAML. The builder rewords what the canvas meets; here is what only forms do.

const unknown = /unknown variable "([^"]+)"/;

/** The name, if a finding is about a variable that is not declared. */
export function unknownVariable(message: string): string | undefined {
  const isNamed = (name: string) => message === studioTexts("findings.variable", { name });
  return unknown.exec(message)?.[1] ?? message.match(/[\p{L}\p{Nd}_]+/gu)?.find(isNamed);
}

const patterns: Record<keyof typeof en.found, RegExp> = {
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
  sameButton: /^a button of an earlier card has the same id/,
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

export function worded(message: string): string {
  const name = unknownVariable(message);
  if (name) return texts("variable.unknown", { name });
  const [, channel, limit] = /^on (whatsapp|instagram|webchat), (.*)/i.exec(message) ?? [];
  if (channel && limit)
    return `${texts(`preview.channels.${channel as keyof typeof en.preview.channels}`)}: ${worded(limit)}`;
  for (const [key, pattern] of Object.entries(patterns)) {
    const [found, first = "", second = ""] = pattern.exec(message.charAt(0).toLowerCase() + message.slice(1)) ?? [];
    if (found) return texts(`found.${key as keyof typeof patterns}`, { first, second });
  }
  return message.charAt(0).toUpperCase() + message.slice(1);
}
