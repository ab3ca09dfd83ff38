import type { Contact, Media, Pix, Place } from "./content";
import { type Child, fill, h } from "./dom";
import { type IconName, icon } from "./icons";
import type { Labels } from "./labels";
import { outLink, webURL } from "./text";

function tile(symbol: IconName, title: string, ...details: Child[]): Child[] {
  const lines = details.map((detail) => detail && h("small", {}, detail));
  return [
    h("span", { class: "symbol" }, icon(symbol)),
    h("span", { class: "lines" }, h("strong", {}, title), ...lines),
  ];
}

/** What the browser cannot show or play becomes a link to the file. */
export function drawMedia({ kind, url, filename }: Media, base: string, labels: Labels): HTMLElement {
  const src = webURL(url, base);
  const label = labels[kind as keyof Labels] ?? labels.document;
  const name = filename || label;
  const file = outLink(src, "tile", ...tile("file", name, filename && label));
  if (!src) return file;
  const onerror = () => shown.replaceWith(file);
  const image = () => h("img", { src, alt: name, referrerpolicy: "no-referrer", onerror });
  const player = { src, controls: true, playsinline: true, preload: "metadata", "aria-label": name, onerror };
  let shown = file;
  if (kind === "image") shown = outLink(src, "picture", image());
  if (kind === "sticker") shown = h("div", { class: "sticker" }, image());
  if (kind === "video" || kind === "audio") shown = h(kind, player);
  return shown;
}

/** No map is embedded: that would tell a third party about the visitor. */
export function drawPlace({ latitude, longitude, name, address }: Place, labels: Labels): Child {
  const map = `https://www.google.com/maps/search/?api=1&query=${encodeURIComponent(`${latitude},${longitude}`)}`;
  const where = address || `${latitude.toFixed(5)}, ${longitude.toFixed(5)}`;
  return h(
    "div",
    {},
    h("div", { class: "tile" }, ...tile("pin", name || labels.location, where)),
    outLink(map, "action", labels.openMap, icon("link")),
  );
}

export function drawContact({ name, phone, email }: Contact): Child {
  const call = phone && h("a", { class: "url", href: `tel:${phone.replace(/[^\d+]/g, "")}` }, phone);
  const write =
    email && h("a", { class: "url", href: `mailto:${encodeURIComponent(email).replace("%40", "@")}` }, email);
  return h("div", { class: "tile" }, ...tile("person", name, call, write));
}

export function drawPix({ code, order }: Pix, labels: Labels): Child {
  const amount = order && (order.cents / 100).toLocaleString("pt-BR", { style: "currency", currency: "BRL" });
  const heading = order
    ? tile("pay", `${amount} · Pix`, order.item, order.merchant)
    : tile("pay", labels.pix, labels.pixHint);
  const field = h("input", { class: "pix-code", readonly: true, value: code, "aria-label": labels.pix });
  const button = h("button", { type: "button", class: "action", "aria-live": "polite" }, labels.copy, icon("copy"));
  button.addEventListener("click", async () => {
    const copied = await copy(field);
    fill(button, copied ? labels.copied : labels.copyByHand, copied && icon("check"));
    setTimeout(() => fill(button, labels.copy, icon("copy")), 4000);
  });
  return h("div", { class: "pix" }, h("div", { class: "tile" }, ...heading), field, button);
}

async function copy(field: HTMLInputElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Pages served over plain HTTP have no clipboard API.
    field.select();
    return document.execCommand("copy");
  }
}
