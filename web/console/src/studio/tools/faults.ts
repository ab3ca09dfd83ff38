import { checkAddress, type Faults, required } from "../../kit/checks";
import { milliseconds } from "../../kit/DurationInput";
import { checkRows } from "../../kit/Rows";
import { writeAuth } from "./auth";
import { namedIn, type Pair, validName } from "./placeholders";
import { texts } from "./texts";
import { bodyKindOf, namesIn, readJson, secretsOf, typed, type Values } from "./values";

export function undeclared(values: Values): string[] {
  return namesIn(values).parameters.filter((name) => !values.parameters.some((row) => row.name.trim() === name));
}

function checkParameters(values: Values): Faults {
  const faults = checkRows("parameters", values.parameters);
  const inPath = namedIn(values.url.split("?")[0] ?? "").parameters;
  values.parameters.forEach(({ name, type, required, default: text }, i) => {
    faults[`parameters.${i}.name`] ||= !validName.test(name.trim()) && texts("faults.parameterName");
    if (required) return;
    faults[`parameters.${i}.default`] = text
      ? typed(type, text) === undefined && texts("faults.type")
      : inPath.includes(name.trim()) && texts("faults.inPath");
  });
  const [missing] = undeclared(values);
  return { ...faults, parameters: missing && texts("parameters.undeclared", { name: missing }) };
}

/** A row that the authentication also sets would be lost. */
function checkPairs(path: "headers" | "query", values: Values): Faults {
  const faults = checkRows(path, values[path]);
  const [taken] = Object.keys(writeAuth(values.auth)[path] ?? {});
  const clash = values[path].findIndex(({ name }) => name.trim().toLowerCase() === taken?.toLowerCase());
  if (clash >= 0) faults[`${path}.${clash}.name`] ||= texts("faults.setByAuth");
  return faults;
}

function checkAuth({ auth }: Values): Faults {
  if (auth.kind === "header" || auth.kind === "query") return { "auth.field": required(auth.field) };
  if (auth.kind === "basic") return { "auth.user": auth.password !== "" && required(auth.user) };
  if (auth.kind !== "oauth2") return {};
  return {
    "auth.tokenUrl": checkAddress(auth.tokenUrl),
    "auth.clientId": required(auth.clientId),
    ...checkRows("auth.params", auth.params),
  };
}

export function secretPath(name: string, { auth }: Values): string {
  return auth.kind === "basic" && auth.secret === name ? "auth.user" : `secrets.${name}`;
}

export function checkTool(values: Values, secretsSet: string[]): Faults {
  const { url, timeout, json, sampleText } = values;
  const kind = bodyKindOf(values);
  const missing = Object.entries(secretsOf(values)).filter(([n, v]) => !v && !secretsSet.includes(`secrets.${n}`));
  return {
    url:
      (/^\w*:?\/*[^/?]*\{\{/.test(url) && texts("faults.host")) ||
      checkAddress(url.replace(/\{\{[^{}]*\}\}/g, "placeholder")),
    ...checkParameters(values),
    ...checkAuth(values),
    ...checkPairs("query", values),
    ...checkPairs("headers", values),
    ...((kind === "fields" || kind === "form") && checkRows("fields", values.fields)),
    ...Object.fromEntries(missing.map(([name]) => [secretPath(name, values), required("")])),
    json: kind === "json" && readJson(json) === undefined && texts("faults.body"),
    sampleText: sampleText.trim() !== "" && readJson(sampleText) === undefined && texts("faults.json"),
    timeout:
      timeout !== "" && !(milliseconds(timeout) > 0 && milliseconds(timeout) <= 60_000) && texts("faults.timeout"),
  };
}

/** The input for a path in the spec. */
export function locate([field, name = "", part = ""]: string[], values: Values): string | undefined {
  const row = (path: string, rows: Pick<Pair, "name">[], wanted: string, input: string) => {
    const i = rows.findIndex(({ name }) => name.trim() === wanted);
    return i < 0 ? undefined : `${path}.${i}.${input}`;
  };
  switch (field) {
    case "secrets":
      return name ? secretPath(name, values) : undefined;
    case "parameters":
      return row(field, values.parameters, name, part === "default" ? part : "name");
    case "query":
    case "headers":
      return row(field, values[field], name, "value") ?? (values.auth.field.trim() === name ? "auth.field" : undefined);
    case "body":
    case "form":
      return values.bodyKind === "json" ? "json" : row("fields", values.fields, name, "value");
    case "oauth2":
      if (name === "params") return row("auth.params", values.auth.params, part, "value");
      return name === "tokenUrl" || name === "clientId" ? `auth.${name}` : "auth.kind";
    case "sample":
      return "sampleText";
  }
}
