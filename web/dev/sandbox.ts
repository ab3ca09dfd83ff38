import type { Button, Card, Content, Media, Place } from "../shared/content";

export interface Channel {
  name: string;
  type: string;
  username?: string;
}

/** What either sandbox accepted from the business: Go's instagram.Message, which embeds sandbox.Message. */
export interface Received {
  id: string;
  type: string;
  text: string;
  header?: string;
  footer?: string;
  quote?: string;
  reactsTo?: string;
  buttons?: Button[];
  label?: string;
  url?: string;
  media?: Media;
  location?: Place;
  template?: { name: string; parameters?: string[] };
  form?: { flowId: string };
  contacts?: { name: string; phones?: string[]; emails?: string[] }[];
  payment?: { code: string; merchant: string; items: string[]; cents: number };
  elements?: (Card & { subtitle?: string; label?: string; url?: string })[];
}

export type Utterance = { text: string } | { button: Button; replyTo: string; replyToType: string };

async function call<Answer>(path: string, body?: Utterance): Promise<Answer> {
  const response = await fetch(`/dev/${path}`, body && { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export async function listChannels(): Promise<Channel[]> {
  return (await call<{ items: Channel[] }>("channels")).items;
}

/** A new customer of one channel. */
export class Customer {
  private readonly path: string;
  private cursor = 0;

  constructor(channel: string) {
    // The numbers 555-01xx are kept for fiction.
    const below = (limit: number) => Math.floor(Math.random() * limit);
    this.path = `chats/${encodeURIComponent(channel)}/1${200 + below(800)}5550${100 + below(100)}`;
  }

  async say(utterance: Utterance): Promise<string> {
    return (await call<{ id: string }>(this.path, utterance)).id;
  }

  /** Waits for messages, and gives none if that takes long. */
  async receive(): Promise<Received[]> {
    const { items, next } = await call<{ items: Received[] | null; next: number }>(`${this.path}?after=${this.cursor}`);
    this.cursor = next;
    return items ?? [];
  }
}

/** The sandbox does not know a template's text or a form's screens, so those are only named. */
export function contentOf(message: Received): Content {
  const { type, text, header, footer, buttons, label, media, location, template, form, payment } = message;
  if (type === "reaction") return { reaction: text };
  const linkOf = ({ url, label = "" }: { url?: string; label?: string }) => (url ? { url, title: label } : undefined);
  return {
    text: template ? [text, ...(template.parameters ?? [])].filter(Boolean).join("\n") : text,
    header: template ? `Template ${template.name}` : header,
    footer: form ? `Form “${label}”, which this phone cannot open` : footer,
    buttons,
    list: type === "list",
    listLabel: label,
    link: linkOf(message),
    media,
    location,
    cards: message.elements?.map((card) => ({ ...card, text: card.subtitle, link: linkOf(card) })),
    contacts: message.contacts?.map(({ name, phones, emails }) => ({ name, phone: phones?.[0], email: emails?.[0] })),
    pix: payment && { code: payment.code, order: { ...payment, item: payment.items.join(", ") } },
  };
}
