import type { ChannelType } from "../../resources/specs";

/** The fields that each step draws. Those without any come after the channel is saved. */
const fieldsOf = {
  ids: ["name", "phoneNumberId", "wabaId", "accountId", "pageId", "username"],
  secrets: ["accessToken", "appSecret", "secondAppSecret"],
  site: ["name", "allowedOrigins"],
  looks: ["widget"],
  flow: ["flow"],
  webhook: [],
  check: [],
  install: [],
} satisfies Record<string, string[]>;

export type Step = keyof typeof fieldsOf;

export function stepsOf(type: ChannelType): Step[] {
  return type === "webchat" ? ["site", "looks", "flow", "install"] : ["ids", "secrets", "flow", "webhook", "check"];
}

export function draws(step: Step, path: string): boolean {
  return fieldsOf[step].some((field) => field === path.split(".")[0]);
}
