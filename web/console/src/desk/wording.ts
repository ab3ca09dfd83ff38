import { Problem, problemMessage } from "../api";
import type { Refusal } from "./data/drafts";
import type { Ticket } from "./data/types";
import { texts } from "./texts";
import { en } from "./texts/en";

/** The word for one of the server's own. One that the desk does not know is shown as it is. */
export function named(
  group:
    | "kind"
    | "channel"
    | "opened"
    | "openedAfterAI"
    | "closeReason"
    | "aiEnding"
    | "requeued"
    | "breach"
    | "failure",
  name = "",
): string {
  return Object.hasOwn(en[group], name) ? texts(`${group}.${name}` as "kind.image") : name;
}

/** How a ticket ended. An agent's own outcomes are its author's words, and so are quoted. */
export function outcomeOf({ kind, closeReason = "" }: Pick<Ticket, "kind" | "closeReason">): string {
  if (kind === "ai" && Object.hasOwn(en.aiEnding, closeReason)) return named("aiEnding", closeReason);
  const own = kind === "ai" && !Object.hasOwn(en.closeReason, closeReason);
  return own ? texts("ai.outcome", { outcome: closeReason }) : named("closeReason", closeReason);
}

/** The agents that a ticket has had, in order. Of a long chain, the latest. */
export function chainOf({ agentChain = [] }: Pick<Ticket, "agentChain">, most = 4): string {
  return (agentChain.length > most ? ["…", ...agentChain.slice(-most)] : agentChain).join(" → ");
}

export function nameOf(contact: { name: string; phone?: string }): string {
  return contact.name || phoneText(contact.phone ?? "") || texts("contact.unnamed");
}

export function refusalText(refusal: Refusal): string {
  return problemMessage(new Problem(refusal.status ?? 409, refusal));
}

/** Without accents or case, as the server's search compares. */
export const fold = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Groups a Brazilian number as it is read out. Others stay in E.164. */
export const phoneText = (phone: string) => phone.replace(/^\+?55(\d\d)(\d{4,5})(\d{4})$/, "+55 $1 $2-$3");

/** A message in a line: its text without WhatsApp's marks, or else what kind of message it is. */
export function gist({ type, text }: { type: string; text: string }): string {
  // The server sums up what has no text of its own as "[kind] details".
  const summary = /(^|\n)\[(image|video|audio|document|sticker|location|template|contact|form|pix)\b.*/g;
  const plain = text.replace(summary, "").replace(/(^|\s)([*_~])(\S[^\n]*?)\2(?=$|[\s.,!?:;])/g, "$1$3");
  return plain.trim() || named("kind", Object.hasOwn(en.kind, type) ? type : "text");
}

export function money(amount: number, currency: string): string {
  const options = /^[A-Z]{3}$/.test(currency) ? ({ style: "currency", currency } as const) : {};
  return amount.toLocaleString(document.documentElement.lang, options);
}
