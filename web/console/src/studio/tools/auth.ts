import type { ToolSpec } from "../../resources/specs";
import { fromPairs, type Pair, placeholder, secretIn, toPairs } from "./placeholders";

// A tool has no field for authentication but oauth2. The other kinds are a header or a query field that holds a secret.

export const authKinds = ["none", "bearer", "header", "query", "basic", "oauth2"] as const;
export type AuthKind = (typeof authKinds)[number];

export const noAuth = {
  kind: "none" as AuthKind,
  /** The name of its secret. */
  secret: "",
  /** The header or query field of a key. */
  field: "",
  user: "",
  password: "",
  tokenUrl: "",
  clientId: "",
  scopes: [] as string[],
  params: [] as Pair[],
};
export type Auth = typeof noAuth;

type Fields = Record<string, string>;

/** Takes the authentication out of a spec, and gives the headers and query that are left. */
export function readAuth({ oauth2, headers = {}, query = {} }: Partial<ToolSpec>) {
  const found = (auth: Partial<Auth>, rest?: { headers?: Fields; query?: Fields }) => ({
    auth: { ...noAuth, ...auth },
    headers,
    query,
    ...rest,
  });
  if (oauth2) {
    const { tokenUrl, clientId, clientSecret, scopes = [] } = oauth2;
    const params = toPairs(oauth2.params);
    return found({ kind: "oauth2", secret: secretIn(clientSecret), tokenUrl, clientId, scopes, params });
  }
  for (const [field, value] of Object.entries(headers)) {
    const { [field]: _, ...rest } = headers;
    const [, scheme, token = ""] = (/^authorization$/i.test(field) && /^(Bearer|Basic) (.+)$/.exec(value)) || [];
    const secret = secretIn(scheme ? token : value);
    const kind = scheme ? (scheme.toLowerCase() as AuthKind) : "header";
    if (secret) return found({ kind, secret, field: scheme ? "" : field }, { headers: rest });
  }
  for (const [field, value] of Object.entries(query)) {
    const { [field]: _, ...rest } = query;
    const secret = secretIn(value);
    if (secret) return found({ kind: "query", secret, field }, { query: rest });
  }
  return found({});
}

/** What it adds to a spec. */
export function writeAuth(auth: Auth): Pick<ToolSpec, "headers" | "query" | "oauth2"> {
  const secret = placeholder(`secrets.${auth.secret}`);
  switch (auth.kind) {
    case "none":
      return {};
    case "bearer":
      return { headers: { Authorization: `Bearer ${secret}` } };
    case "basic":
      return { headers: { Authorization: `Basic ${secret}` } };
    case "header":
      return { headers: { [auth.field.trim()]: secret } };
    case "query":
      return { query: { [auth.field.trim()]: secret } };
    case "oauth2": {
      const { tokenUrl, clientId, scopes } = auth;
      return { oauth2: { tokenUrl, clientId, clientSecret: secret, scopes, params: fromPairs(auth.params) } };
    }
  }
}

/** The secret of HTTP Basic, or nothing if neither half was typed. */
export function basicSecret({ user, password }: Auth): string {
  return user || password ? btoa(String.fromCodePoint(...new TextEncoder().encode(`${user}:${password}`))) : "";
}

/** A name for the secret of a kind that was just chosen, which is no other secret's. */
export function nameSecret(kind: AuthKind, taken: string[]): string {
  const usual = { none: "", bearer: "token", header: "key", query: "key", basic: "basic", oauth2: "client" }[kind];
  let name = usual;
  for (let n = 2; taken.includes(name); n++) name = `${usual}${n}`;
  return name;
}
