import { Problem, problemMessage } from "../api";
import type { Refusal } from "./data/drafts";
import { texts } from "./texts";
import { en } from "./texts/en";

/** The word for one of the server's own. One that the desk does not know is shown as it is. */
export function named(
  group: "kind" | "channel" | "opened" | "closeReason" | "requeued" | "breach" | "failure",
  name = "",
): string {
  return Object.hasOwn(en[group], name) ? texts(`${group}.${name}` as "kind.image") : name;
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
