import { part, parts, text } from "../content/loose";
import type { Shown } from "../content/shown";
import type { TemplateValues } from "../data/types";

/** A WhatsApp template, out of Meta's list of components. */
export interface Layout {
  header: string;
  /** The kind of file that the header takes, if any. */
  headerKind?: string;
  body: string;
  footer: string;
  buttons: { title: string; url: string }[];
}

/** A blank that the attendant fills. */
export interface Blank {
  key: string;
  place: "header" | "body" | "button";
  name: string;
}

const variable = /\{\{([^{}]*)\}\}/g;

export function layoutOf(components: unknown): Layout {
  const find = (type: string) => part(parts(components).find((item) => text(item.type).toUpperCase() === type));
  const format = text(find("HEADER").format).toLowerCase();
  return {
    header: text(find("HEADER").text),
    headerKind: ["image", "video", "document"].includes(format) ? format : undefined,
    body: text(find("BODY").text),
    footer: text(find("FOOTER").text),
    buttons: parts(find("BUTTONS").buttons).map((button) => ({ title: text(button.text), url: text(button.url) })),
  };
}

function namesIn(source: string): string[] {
  const names = new Set([...source.matchAll(variable)].map((match) => match[1] ?? ""));
  // Numbered values go by position, whatever their order in the text.
  return [...names].sort((a, b) => Number(a) - Number(b) || 0);
}

export function blanksOf(layout: Layout): Blank[] {
  const inText = (place: "header" | "body") =>
    namesIn(layout[place]).map((name): Blank => ({ key: `${place}.${name}`, place, name }));
  const inButtons = layout.buttons.flatMap(({ title, url }, index): Blank[] =>
    url.includes("{{") ? [{ key: `button.${index}`, place: "button", name: title }] : [],
  );
  return [...inText("header"), ...inText("body"), ...inButtons];
}

/** What the API takes, out of what was typed under each blank's key. */
export function valuesOf(layout: Layout, typed: Record<string, string>): Omit<TemplateValues, "name" | "language"> {
  // Meta refuses a value with a line break, a tab or a run of spaces.
  const value = (key: string) => (typed[key] ?? "").trim().replace(/\s+/g, " ");
  const parameters = (place: "header" | "body") =>
    namesIn(layout[place]).map((name) => ({
      name: /^\d+$/.test(name) ? undefined : name,
      text: value(`${place}.${name}`),
    }));
  return {
    header: parameters("header"),
    body: parameters("body"),
    buttons: layout.buttons.map((_, index) => ({ url: value(`button.${index}`) || undefined })),
  };
}

function fill(source: string, parameters: TemplateValues["body"]): string {
  const values = new Map((parameters ?? []).map(({ name, text }, index) => [name || String(index + 1), text]));
  return source.replace(variable, (whole, name: string) => values.get(name) || whole);
}

/** The template as the customer sees it. */
export function render(layout: Layout, values: TemplateValues): Shown {
  return {
    media: values.headerMedia,
    header: fill(layout.header, values.header),
    text: fill(layout.body, values.body),
    footer: layout.footer,
    buttons: layout.buttons.map(({ title, url }, index) => ({
      id: String(index),
      title,
      description: url.replace(variable, (whole) => values.buttons?.[index]?.url || whole),
    })),
  };
}
