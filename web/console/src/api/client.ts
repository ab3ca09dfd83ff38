import createClient from "openapi-fetch";
import { setServerTime } from "../i18n/clock";
import { stringifyExactly } from "./json";
import { Problem } from "./problem";
import type { components, paths } from "./schema";

export type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];

export const api = createClient<paths>({
  baseUrl: "/api/v1",
  // The API takes a list with commas, and of a repeated parameter only the first.
  querySerializer: { array: { style: "form", explode: false } },
  bodySerializer: (body: unknown) => (body instanceof FormData ? body : stringifyExactly(body)),
});

/** The body of a successful answer. Anything else is thrown as a Problem. */
export async function ok<Data>(request: Promise<{ data?: Data; error?: unknown; response: Response }>): Promise<Data> {
  const { data, error, response } = await request.catch((failure: unknown) => {
    throw failure instanceof DOMException && failure.name === "AbortError" ? failure : new Problem(0);
  });
  setServerTime(response.headers.get("Date"));
  if (!response.ok) throw new Problem(response.status, error);
  return data as Data;
}
