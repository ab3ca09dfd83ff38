import { isLongInteger, parseExactly, stringifyExactly } from "../../api/json";
import { isRecord } from "../../kit/findings";
import { fromRows, toRows } from "../../kit/Rows";
import type { Form } from "../../kit/useEditing";
import type { ToolSpec } from "../../resources/specs";
import { basicSecret, noAuth, readAuth, writeAuth } from "./auth";
import { fromPairs, namedIn, type Pair, toPairs } from "./placeholders";

export const methods = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"] as const;
export const parameterTypes = ["string", "number", "integer", "boolean", "object", "array", "any"] as const;

/** `fields` is a JSON object of texts, which needs no braces to be edited. */
export const bodyKinds = ["none", "fields", "json", "form"] as const;
export type BodyKind = (typeof bodyKinds)[number];

export const blankParameter = { name: "", type: "string", description: "", required: true, default: "" };
export type Parameter = typeof blankParameter & {
  key: string;
  /** The saved default is the empty text, which an empty input cannot tell from none. */
  emptyDefault?: boolean;
  /** Set if the saved tool names the type, even the one that goes without saying. */
  savedType?: string;
};

export const blank = {
  name: "",
  description: "",
  method: "GET",
  url: "",
  parameters: [] as Parameter[],
  auth: noAuth,
  query: [] as Pair[],
  headers: [] as Pair[],
  bodyKind: "none" as BodyKind,
  fields: [] as Pair[],
  json: "",
  secrets: {} as Record<string, string>,
  timeout: "",
  retries: "" as number | "",
  maxResponseBytes: "" as number | "",
  // Not under its own name, or a sample such as [] would be left out for being empty.
  sampleText: "",
};
export type Values = typeof blank;
export type ToolForm = Form<Values>;

export function onlyReads(method: string): boolean {
  return method === "GET" || method === "HEAD";
}

/** Undefined if the text is not JSON. */
export function readJson(text: string): unknown {
  try {
    return parseExactly(text);
  } catch {
    return undefined;
  }
}

export function showJson(value: unknown): string {
  return value === undefined ? "" : stringifyExactly(value, 2);
}

export function isFlat(body: unknown): body is Record<string, string> {
  return isRecord(body) && Object.values(body).every((value) => typeof value === "string");
}

/** The value of a parameter, from what was typed for it. Undefined if that is not of its type. */
export function typed(type: string, text: string): unknown {
  if (type === "string") return text;
  const value = readJson(text);
  if (type === "any") return value === undefined ? text : value;
  const fits: Record<string, boolean> = {
    number: typeof value === "number" || isLongInteger(value),
    integer: Number.isInteger(value) || isLongInteger(value),
    boolean: typeof value === "boolean",
    object: isRecord(value),
    array: Array.isArray(value),
  };
  return fits[type] ? value : undefined;
}

function readBody(body: unknown, form?: Record<string, string>): Partial<Values> {
  if (form) return { bodyKind: "form", fields: toPairs(form) };
  if (body === undefined || body === null) return {};
  return isFlat(body) ? { bodyKind: "fields", fields: toPairs(body) } : { bodyKind: "json", json: showJson(body) };
}

export function readTool(spec: Partial<ToolSpec> = {}): Partial<Values> {
  const { parameters, body, form, oauth2, sample, ...rest } = spec;
  const { auth, headers, query } = readAuth(spec);
  return {
    ...rest,
    ...readBody(body, form),
    auth,
    headers: toPairs(headers),
    query: toPairs(query),
    sampleText: showJson(sample),
    parameters: toRows(parameters, ({ default: given, ...parameter }) => ({
      ...blankParameter,
      required: false,
      ...parameter,
      default: typeof given === "string" ? given : given === undefined ? "" : stringifyExactly(given),
      emptyDefault: given === "",
      savedType: parameter.type,
    })),
  };
}

/** The body that is sent: what was typed for another method or kind is only kept on the screen. */
export function bodyKindOf({ method, bodyKind }: Values): BodyKind {
  return onlyReads(method) ? "none" : bodyKind;
}

/** What the placeholders name, apart from the secret of the authentication. */
export function namesIn(values: Values) {
  const { url, query, headers, fields, json, auth } = values;
  const kind = bodyKindOf(values);
  const pairs = [query, headers, kind === "fields" || kind === "form" ? fields : []];
  const texts = [url, kind === "json" ? json : ""];
  if (auth.kind === "oauth2") {
    pairs.push(auth.params);
    texts.push(auth.clientId);
  }
  return namedIn([...texts, ...pairs.flat().map(({ value }) => value)].join("\n"));
}

/** Each secret in use, with what was typed for it, if anything. */
export function secretsOf(values: Values): Record<string, string> {
  const { auth, secrets } = values;
  const names = [...namesIn(values).secrets, ...(auth.kind === "none" ? [] : [auth.secret])];
  const value = (name: string) => (auth.kind === "basic" && name === auth.secret ? basicSecret(auth) : secrets[name]);
  return Object.fromEntries(names.map((name) => [name, value(name) ?? ""]));
}

function writeParameter(parameter: Omit<Parameter, "key" | "name">) {
  const { type, savedType, description, required, default: text, emptyDefault } = parameter;
  const hasDefault = !required && (text !== "" || emptyDefault);
  return {
    type: type === "string" && !savedType ? undefined : type,
    description,
    required,
    default: hasDefault ? typed(type, text) : undefined,
  };
}

export function writeTool(values: Values, saved?: ToolSpec) {
  const { auth, bodyKind, fields, json, sampleText, ...rest } = values;
  const added = writeAuth(auth);
  const kind = bodyKindOf(values);
  return {
    ...rest,
    method: values.method === "GET" && !saved?.method ? "" : values.method,
    parameters: fromRows(values.parameters, writeParameter),
    query: { ...fromPairs(values.query), ...added.query },
    headers: { ...fromPairs(values.headers), ...added.headers },
    oauth2: added.oauth2,
    body: kind === "json" ? readJson(json) : kind === "fields" ? fromPairs(fields) : undefined,
    form: kind === "form" ? fromPairs(fields) : undefined,
    secrets: Object.fromEntries(Object.entries(secretsOf(values)).filter(([, value]) => value)),
    sample: readJson(sampleText),
  };
}
