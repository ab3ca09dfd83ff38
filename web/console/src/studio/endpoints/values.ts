import type { Form } from "../../kit/useEditing";
import type { Specs } from "../../resources/specs";
import type { Values as Named } from "../model/definition";

export interface Step {
  set?: Named;
  tool?: { name?: string; save?: string };
  [field: string]: unknown;
}

/** The steps for each kind of request. */
export interface Routing {
  before?: Step[];
  init?: Step[];
  screens: Record<string, Step[]>;
  back: Record<string, Step[]>;
}

export const blank = {
  name: "",
  channel: "",
  errorMessage: "",
  sensitive: [] as string[],
  locale: "",
  timezone: "",
  routing: { screens: {}, back: {} } as Routing,
};
export type Values = typeof blank;
export type EndpointForm = Form<Values>;

export function readEndpoint({ before, init, screens = {}, back = {}, ...rest }: Partial<Specs["FormEndpoint"]> = {}) {
  return { ...rest, routing: { before, init, screens, back } };
}

export function writeEndpoint({ routing, ...rest }: Values) {
  return { ...rest, ...routing };
}

/** A fault among the steps is kept under its whole path, for Routes to show. */
export const routingPrefix = "routing.";

export function locate(steps: string[]): string | undefined {
  return ["before", "init", "screens", "back"].includes(steps[0] ?? "") ? routingPrefix + steps.join(".") : undefined;
}

/** What the steps set or save, which later ones may read. */
export function namesIn({ before = [], init = [], screens, back }: Routing): string[] {
  const steps = [before, init, ...Object.values(screens), ...Object.values(back)].flat();
  return [...new Set(steps.flatMap(({ set, tool }) => [...Object.keys(set ?? {}), tool?.save ?? ""]))].filter(Boolean);
}
