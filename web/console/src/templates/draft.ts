import type { Schema } from "../api";
import { part, parts, text } from "../desk/content/loose";

export const headerFormats = ["NONE", "TEXT", "IMAGE", "VIDEO", "DOCUMENT", "LOCATION"] as const;
export const buttonTypes = ["QUICK_REPLY", "URL", "PHONE_NUMBER", "COPY_CODE"] as const;

export interface DraftButton {
  key: number;
  type: string;
  text: string;
  /** The address or the phone. */
  target: string;
  example: string;
}

/** A template as the editor holds it. */
export interface Draft {
  name: string;
  language: string;
  category: string;
  format: string;
  header: string;
  /** The header's example at Meta. */
  handle?: string;
  body: string;
  footer: string;
  /** By place and variable, as in "body.1". */
  examples: Record<string, string>;
  buttons: DraftButton[];
}

export type Place = "header" | "body";

export const emptyDraft: Draft = {
  name: "",
  language: "pt_BR",
  category: "MARKETING",
  format: "NONE",
  header: "",
  body: "",
  footer: "",
  examples: {},
  buttons: [],
};

const variable = /\{\{([^{}]+)\}\}/g;
const isNumber = (name: string) => /^\d+$/.test(name);

export const takesFile = (format: string) => ["IMAGE", "VIDEO", "DOCUMENT"].includes(format);

export function variablesIn(source: string): string[] {
  const names = new Set([...source.matchAll(variable)].map((match) => match[1] ?? ""));
  return [...names].sort((a, b) => Number(a) - Number(b) || 0);
}

export function isNamed({ format, header, body }: Draft): boolean {
  return !variablesIn(`${format === "TEXT" ? header : ""} ${body}`).every(isNumber);
}

/** A text with its examples in place. */
export function filled(draft: Draft, place: Place): string {
  return draft[place].replace(variable, (whole, name: string) => draft.examples[`${place}.${name}`] || whole);
}

function exampleOf(draft: Draft, place: Place): object | undefined {
  const names = variablesIn(draft[place]);
  const value = (name: string) => draft.examples[`${place}.${name}`]?.trim() ?? "";
  if (names.length === 0) return undefined;
  if (isNamed(draft))
    return { [`${place}_text_named_params`]: names.map((name) => ({ param_name: name, example: value(name) })) };
  return place === "body" ? { body_text: [names.map(value)] } : { header_text: names.map(value) };
}

function buttonOf({ type, text, target, example }: DraftButton): object {
  if (type === "COPY_CODE") return { type, example };
  if (type === "PHONE_NUMBER") return { type, text, phone_number: target.replace(/[\s().-]/g, "") };
  if (type !== "URL") return { type, text };
  const url = target.trim();
  return {
    type,
    text,
    url,
    example: url.includes("{{") && example ? [url.replace(variable, () => example)] : undefined,
  };
}

/** The draft in Meta's shape. */
export function submissionOf(draft: Draft) {
  const { name, language, category, format, handle, footer, buttons } = draft;
  const header =
    format === "TEXT"
      ? { text: draft.header.trim(), example: exampleOf(draft, "header") }
      : { example: takesFile(format) && handle ? { header_handle: [handle] } : undefined };
  const components = [
    ...(format === "NONE" ? [] : [{ type: "HEADER", format, ...header }]),
    { type: "BODY", text: draft.body.trim(), example: exampleOf(draft, "body") },
    ...(footer.trim() ? [{ type: "FOOTER", text: footer.trim() }] : []),
    ...(buttons.length > 0 ? [{ type: "BUTTONS", buttons: buttons.map(buttonOf) }] : []),
  ];
  return { name, language, category, parameter_format: isNamed(draft) ? "named" : undefined, components };
}

/** A stored template, to show or to start another from. */
export function draftOf({ name, language, category, components }: Schema<"MessageTemplate">): Draft {
  const find = (type: string) => part(parts(components).find((item) => text(item.type).toUpperCase() === type));
  const examples = (["header", "body"] as const).flatMap((place) => {
    const example = part(find(place.toUpperCase()).example);
    return [
      ...[example[`${place}_text`] ?? []].flat(2).map((value, i) => [`${place}.${i + 1}`, text(value)]),
      ...parts(example[`${place}_text_named_params`]).map((one) => [
        `${place}.${text(one.param_name)}`,
        text(one.example),
      ]),
    ];
  });
  return {
    name,
    language,
    category,
    format: text(find("HEADER").format).toUpperCase() || "NONE",
    header: text(find("HEADER").text),
    body: text(find("BODY").text),
    footer: text(find("FOOTER").text),
    examples: Object.fromEntries(examples),
    buttons: parts(find("BUTTONS").buttons).map((button, key) => ({
      key,
      type: text(button.type).toUpperCase(),
      text: text(button.text),
      target: text(button.url) || text(button.phone_number),
      example: text(button.example),
    })),
  };
}
