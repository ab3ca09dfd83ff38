import type { Content, Media } from "../../../../shared/content";
import type { Message, TemplateValues } from "../data/types";
import { type Loose, part, parts, readable, text } from "./loose";

export interface ShownMedia extends Media {
  fileId?: string;
  voice?: boolean;
}

export interface OrderLine {
  product: string;
  quantity: number;
  price: number;
  currency: string;
}

/** A message of either direction and any channel, in the one shape that the desk draws. */
export interface Shown extends Content {
  media?: ShownMedia;
  template?: TemplateValues;
  form?: { button: string };
  /** The text is the title of an option that the customer tapped. */
  tapped?: boolean;
  forwarded?: boolean;
  answers?: [name: string, value: string][];
  order?: OrderLine[];
  /** The story, post or ad that the message is about. */
  origin?: { kind: "story" | "mention" | "share" | "ad" | "link"; title: string; url: string };
  /** The provider's name for what cannot be shown. */
  unsupported?: string;
}

const mediaKinds = ["image", "video", "audio", "document", "sticker"];
const origins = new Map<string, NonNullable<Shown["origin"]>["kind"]>([
  ["story", "story"],
  ["story_mention", "mention"],
  ["ad", "ad"],
  ["post", "ad"],
]);

export function shownOf(message: Message): Shown {
  const content = part(message.content);
  if (message.direction === "in") return { ...inbound(message, content), ...about(content) };
  const sent = content as Shown;
  const shown = message.editedAt ? { ...sent, text: message.text } : sent;
  // An echo of what was sent from Meta's own app can be of a type that leaves nothing to draw.
  return Object.entries(shown).some(([name, value]) => value && name !== "quote")
    ? shown
    : { text: message.text, unsupported: message.text ? undefined : message.type };
}

function inbound(message: Message, content: Loose): Shown {
  const { type } = message;
  const body = part(content, type);
  if (mediaKinds.includes(type)) {
    const media = { kind: type, fileId: message.fileId, filename: text(body.filename), voice: body.voice === true };
    return { text: message.text, media };
  }
  switch (type) {
    case "location":
      return place(body);
    case "contacts":
      return { contacts: parts(content.contacts).map(contactCard) };
    case "order":
      return { text: message.text, order: parts(body.product_items).map(orderLine) };
    case "share":
      return { origin: { kind: "share", title: text(body.title), url: text(body.url) } };
    case "button":
    case "interactive":
      if (body.nfm_reply) return { answers: answersOf(text(part(body.nfm_reply).response_json)) };
      if (message.text) return { text: message.text, tapped: true };
  }
  if (message.text || content.referral) return { text: message.text };
  return { unsupported: text(part(content.unsupported).type) || type };
}

function about(content: Loose): Shown {
  const context = part(content.context);
  const forwarded = context.forwarded === true || context.frequently_forwarded === true;
  if (!content.referral) return { forwarded };
  const referral = part(content.referral);
  const kind = origins.get(text(referral.source_type)) ?? "link";
  return {
    forwarded,
    origin: { kind, title: text(referral.headline ?? referral.ref), url: text(referral.source_url) },
  };
}

function place(body: Loose): Shown {
  const [latitude, longitude] = [Number(body.latitude), Number(body.longitude)];
  if (Number.isNaN(latitude + longitude)) return { unsupported: "location" };
  return { location: { latitude, longitude, name: text(body.name), address: text(body.address) } };
}

function contactCard(card: Loose) {
  return {
    name: text(part(card.name).formatted_name),
    phone: text(parts(card.phones)[0]?.phone),
    email: text(parts(card.emails)[0]?.email),
  };
}

function orderLine(item: Loose): OrderLine {
  return {
    product: text(item.product_retailer_id),
    quantity: Number(item.quantity) || 0,
    price: Number(item.item_price) || 0,
    currency: text(item.currency),
  };
}

function answersOf(json: string): [string, string][] {
  try {
    return Object.entries(part(JSON.parse(json)))
      .filter(([name]) => name !== "flow_token")
      .map(([name, value]) => [name, readable(value)]);
  } catch {
    return [["", json]];
  }
}
