import type { Button, Card, Content, Link } from "./content";
import { type Child, h } from "./dom";
import { drawContact, drawMedia, drawPix, drawPlace } from "./draw-attachments";
import { icon } from "./icons";
import type { Labels } from "./labels";
import { formatted, linked, outLink, webURL } from "./text";

export interface Drawing {
  labels: Labels;
  /** What a relative media URL is relative to. */
  base: string;
  /** The text is a customer's: shown as typed, with no marks applied. */
  verbatim?: boolean;
  /** The text of the message that this one answers. */
  quoted?: string;
  choose(button: Button): void;
}

/** Draws a message as a column of blocks, styled by content.css. */
export function drawContent(content: Content, drawing: Drawing): HTMLElement {
  const {
    text,
    header,
    footer,
    media,
    link,
    location,
    pix,
    contacts = [],
    cards = [],
    buttons = [],
    reaction,
  } = content;
  const { labels, base, quoted } = drawing;
  const sticker = media?.kind === "sticker";
  const parts = [
    quoted && h("blockquote", {}, quoted),
    media && !sticker && drawMedia(media, base, labels),
    header && h("p", { class: "heading" }, header),
    text && h("p", { class: "text", dir: "auto" }, ...(drawing.verbatim ? linked(text) : formatted(text))),
    footer && h("p", { class: "footing" }, footer),
    reaction && h("p", { class: "reaction" }, reaction),
    location && drawPlace(location, labels),
    pix && drawPix(pix, labels),
    ...contacts.map(drawContact),
    link && drawLink(link),
  ];
  return h(
    "div",
    { class: "content" },
    sticker && drawMedia(media, base, labels),
    parts.some(Boolean) && h("div", { class: "bubble" }, ...parts),
    cards.length > 0 && drawCards(cards, drawing),
    buttons.length > 0 && drawOptions(content, buttons, drawing),
  );
}

function drawLink({ url, title }: Link): Child {
  return outLink(webURL(url), "action", title, icon("link"));
}

function drawChoice(button: Button, className: string, { choose }: Drawing): Child {
  return h(
    "button",
    { type: "button", class: `choice ${className}`, onclick: () => choose(button) },
    h("span", {}, button.title),
    button.description && h("small", {}, button.description),
  );
}

function drawOptions(content: Content, buttons: Button[], drawing: Drawing): Child {
  const asList = content.list || buttons.some((button) => button.description);
  return h(
    "div",
    { class: asList ? "list" : "chips", role: "group", "aria-label": content.listLabel || drawing.labels.options },
    ...buttons.map((button) => drawChoice(button, asList ? "option" : "chip", drawing)),
  );
}

function drawCard({ title, text, imageUrl, buttons = [], link }: Card, drawing: Drawing): Child {
  const src = webURL(imageUrl, drawing.base);
  const onerror = (event: Event) => (event.target as Element).remove();
  return h(
    "div",
    { class: "card", role: "group", "aria-label": title },
    src && h("img", { src, alt: "", loading: "lazy", referrerpolicy: "no-referrer", onerror }),
    h("div", { class: "card-body" }, h("strong", {}, title), text && h("p", {}, ...formatted(text))),
    ...buttons.map((button) => drawChoice(button, "action", drawing)),
    link && drawLink(link),
  );
}

/** The arrows are for a mouse: a finger swipes, and the keyboard's focus scrolls by itself. */
function drawCards(cards: Card[], drawing: Drawing): Child {
  const track = h("div", { class: "cards" }, ...cards.map((card) => drawCard(card, drawing)));
  const arrow = (side: "left" | "right", label: string, step: number) => {
    const onclick = () => track.scrollBy({ left: step * (track.firstElementChild?.clientWidth ?? 0) });
    const attributes = { type: "button", class: `arrow ${side}`, tabindex: "-1", "aria-label": label, onclick };
    return h("button", attributes, icon(side));
  };
  const back = arrow("left", drawing.labels.previous, -1);
  const forth = arrow("right", drawing.labels.next, 1);
  const showArrows = () => {
    back.hidden = track.scrollLeft < 8;
    forth.hidden = track.scrollLeft + track.clientWidth > track.scrollWidth - 8;
  };
  const carousel = h("div", { class: "carousel", onpointerenter: showArrows }, track, back, forth);
  track.addEventListener("scroll", showArrows);
  return carousel;
}

/** A message in one line, for a screen reader or a quote. */
export function summarize(content: Content, labels: Labels): string {
  const { text, media, location, pix, link, reaction, cards = [], contacts = [] } = content;
  return [
    media && (media.filename || labels[media.kind as keyof Labels]),
    text && h("p", {}, ...formatted(text)).textContent,
    reaction,
    location && (location.name || labels.location),
    pix && labels.pix,
    link?.title,
    ...cards.map((card) => card.title),
    ...contacts.map((contact) => contact.name),
  ]
    .filter(Boolean)
    .join(". ");
}
