import { randomId } from "@mantine/hooks";
import { type Faults, required } from "../../kit/checks";
import type { Form } from "../../kit/useEditing";
import type { CommentRuleSpec } from "../../resources/specs";
import { texts } from "./texts";

export const actions = ["reply", "hide", "delete"] as const;

export const blank = {
  name: "",
  channel: "",
  only: "",
  posts: [] as string[],
  keywords: [] as string[],
  pattern: "",
  links: false,
  action: "reply" as (typeof actions)[number],
  publicReplies: [] as { key: string; text: string }[],
  privateReply: "",
  flow: "",
};
export type Values = typeof blank;
export type RuleForm = Form<Values>;

export function readRule({ moderate, publicReplies = [], ...rest }: Partial<CommentRuleSpec> = {}): Partial<Values> {
  return {
    ...rest,
    action: moderate ?? "reply",
    publicReplies: publicReplies.map((text) => ({ key: randomId(), text })),
  };
}

/** What was typed for the other kind of rule stays on the screen, and is not sent. */
export function writeRule({ action, publicReplies, privateReply, flow, ...rest }: Values) {
  if (action !== "reply") return { ...rest, moderate: action };
  return {
    ...rest,
    privateReply,
    flow,
    publicReplies: rest.only === "lives" ? [] : publicReplies.map(({ text }) => text),
  };
}

const maxPrivateBytes = 1000;
const username = /\{\{\s*username\s*\}\}/g;

function checkReply(text: string) {
  return text.replace(username, "").includes("{{") && texts("faults.placeholder", { example: "{{ username }}" });
}

export function checkRule(values: Values): Faults {
  const { channel, posts, action, only, keywords, pattern, links, privateReply, flow } = values;
  const shared = { channel: required(channel), posts: posts.some((id) => !/^\d+$/.test(id)) && texts("faults.post") };
  if (action !== "reply") {
    const keyless = keywords.length === 0 && !pattern && !links;
    return {
      ...shared,
      only: only === "lives" && texts("faults.live"),
      keywords: keyless && texts("faults.everything"),
    };
  }
  const replies = only === "lives" ? [] : values.publicReplies;
  const bytes = new TextEncoder().encode(privateReply.replace(username, "n".repeat(30))).length;
  return {
    ...shared,
    ...Object.fromEntries(
      replies.map(({ text }, i) => [`publicReplies.${i}.text`, required(text) || checkReply(text)]),
    ),
    privateReply: privateReply
      ? checkReply(privateReply) || (bytes > maxPrivateBytes && texts("faults.long"))
      : flow
        ? texts("faults.flow")
        : replies.length === 0 && texts("faults.nothing"),
  };
}

export function locate([field, index]: string[]): string | undefined {
  if (field === "publicReplies" && index) return `publicReplies.${index}.text`;
  return field === "moderate" ? "action" : undefined;
}
