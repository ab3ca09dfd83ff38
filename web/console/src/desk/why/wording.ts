import dayjs from "dayjs";
import type { Schema } from "../../api";
import type { Format } from "../../i18n/format";
import { named } from "../wording";
import { texts } from "./texts";
import { en } from "./texts/en";

export type Step = Schema<"TimelineStep">;

/** What all the lines of a timeline share. */
export interface Scene {
  start?: string;
  channelType: string;
  /** The message that was asked about. */
  messageId: string;
}

type Group = "triggers" | "exits" | "endings" | "authors" | "gaps" | "streams";

/** The sentence for one of the server's words. One that is not known is shown as it is. */
export function phrase(group: Group, word = "", values: Record<string, unknown> = {}): string {
  return Object.hasOwn(en[group], word) ? texts(`${group}.${word}` as "gaps.pruned", values) : word;
}

export function headline(step: Step, { channelType }: Scene): string {
  const { kind, cause, name = "", failed, block } = step;
  switch (kind) {
    case "arrival":
      return texts(channelType === "webchat" ? "steps.visitor" : "steps.arrival", {
        channel: named("channel", channelType),
      });
    case "flow":
      return name ? texts("steps.flow", { name, version: step.version ?? 0 }) : texts("steps.flowIdle");
    case "block":
      return texts(block?.resumed ? "steps.resumed" : "steps.block", { name: block?.title ?? block?.name ?? "" });
    case "tool":
      return texts(failed ? "steps.toolFailed" : "steps.tool", { name });
    case "model":
      return texts(failed ? "steps.modelFailed" : "steps.model");
    case "agentEnd":
      return phrase("endings", cause);
    case "author":
      return phrase("authors", cause, { name });
    case "desk":
    case "handoff":
      return texts(name ? `steps.${kind}Queue` : `steps.${kind}`, { name });
    case "deadLetter":
      return texts("steps.deadLetter", { work: phrase("streams", cause?.replace(/^stream:|-(meta|ig|chat)$/g, "")) });
    case "gap":
      return phrase("gaps", cause);
    default:
      return texts(`steps.${kind}`, { name });
  }
}

/** Why a flow had a turn. */
export function trigger({ cause, opening }: Step): string {
  if (!opening) return cause === "userInput" ? "" : phrase("triggers", cause);
  const { by, rule = 0, match = "" } = opening;
  if (by === "promise") return texts(match === "campaign" ? "openings.campaign" : "openings.comment");
  return texts(by === "ad" && match === "*" ? "openings.anyAd" : `openings.${by}`, { rule, match });
}

/** How a block was left, or what it stopped for. A condition that held speaks for itself. */
export function parting({ exit = "", stop, conditions }: Schema<"TimelineBlock">): string {
  if (stop) return texts(`stops.${stop}`);
  const [way, number] = exit.split(" ");
  if (way === "next") return conditions ? texts("exits.otherwise") : "";
  return way === "condition" ? "" : phrase("exits", way, { number });
}

export function failureText({ code, reason }: Schema<"Failure">): string {
  const known = named("failure", `code${code}`);
  const words = known === `code${code}` ? reason.replace(/^not sent: /, "") : known;
  return [words, code && texts("code", { code })].filter(Boolean).join(" ");
}

/** The provider's own time, where it is further from ours than its whole seconds explain. */
export function lateness(at: string | undefined, providerAt: string | undefined, format: Format): string {
  if (!providerAt || Math.abs(dayjs(at).diff(providerAt)) < 3000) return "";
  return texts("dated", { at: `${format.date(providerAt)} ${dayjs(providerAt).format("HH:mm:ss")}` });
}
