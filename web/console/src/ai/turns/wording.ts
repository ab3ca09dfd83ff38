import type { Schema } from "../../api";
import type { Format } from "../../i18n/format";
import { texts } from "../texts";

export type Ending = Pick<Schema<"AgentTurn">, "outcome" | "reason">;

export const outcomeColors: Record<Ending["outcome"], string> = {
  answered: "green",
  ended: "brand",
  handedOver: "brand",
  fellBack: "red",
  outdated: "gray",
  overruled: "gray",
  takenOver: "yellow",
};

/** Whether a turn's replies went to the customer. */
export function wasSent({ outcome }: Ending): boolean {
  return outcome !== "outdated" && outcome !== "overruled";
}

// The usual causes, in the user's language. Any other, such as a provider's own error, is shown as it came.
const causes = [
  ["refused", /^the model refused to answer$/],
  ["silent", /^the model answered nothing$/],
  ["noProvider", /no model provider is configured/],
  ["steps", /^the turn reached its limit of (\d+) steps$/],
  ["time", /^the turn reached its limit of (\S+)$/],
  ["conversationCost", /(\S+) for this conversation \(limits/],
  ["dailyCost", /(\S+) for the agent \S+ \(limits/],
  ["installationCost", /(\S+) for the installation \(/],
] as const;

function causeOf(reason: string): string {
  for (const [cause, pattern] of causes) {
    const match = pattern.exec(reason);
    if (match) return texts(`turns.causes.${cause}`, { limit: match[1] ?? "" });
  }
  return reason;
}

/** A sentence on how a turn ended. */
export function explain({ outcome, reason = "" }: Ending): string {
  return texts(`turns.endings.${outcome}`, { reason: outcome === "fellBack" ? causeOf(reason) : reason });
}

/** 320 ms, 1.4 s */
export function elapsed(ms: number, format: Format): string {
  return ms < 1000 ? `${ms} ms` : `${format.number(ms / 1000, 1)} s`;
}
