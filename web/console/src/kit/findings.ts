import { isProblem, problemMessage } from "../api";
import { texts } from "./texts";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export interface Findings {
  fields: Record<string, string>;
  /** What belongs to no field of the form. */
  rest?: string;
}

const fieldOfCause: Record<string, string> = {
  "weak-password": "password",
  "bad-email": "email",
  "email-taken": "email",
  "bad-name": "name",
  "name-taken": "name",
  "bad-capacity": "capacity",
  "last-admin": "role",
  "unknown-queue": "queues",
};

// The forms check most things first, in the user's language. These only the server can know.
function translate(message: string): string {
  const owner = /already belongs to Channel\/(.+)$/.exec(message)?.[1];
  if (owner) return texts("faults.claimed", { name: owner });
  if (message.startsWith("must hold no user or password")) return texts("faults.noPassword");
  if (message.startsWith("must be given again")) return texts("faults.secretMoved");
  if (message.startsWith("is required")) return texts("faults.required");
  if (message.startsWith("there is no ")) return texts("faults.gone");
  return message.charAt(0).toUpperCase() + message.slice(1);
}

/** The field for a path of the server's, where a form has another shape than what it sends. */
export type Locate<Values> = (steps: string[], values: Values) => string | undefined;

/** Puts each of the server's findings on its field. One about an item of a list goes on the list, and quotes the item. */
export function placeFindings<Values extends object>(
  error: unknown,
  values: Values,
  shown: object,
  locate?: Locate<Values>,
): Findings {
  if (!isProblem(error)) return { fields: {}, rest: problemMessage(error) };
  const caused = fieldOfCause[error.reason ?? ""];
  if (caused && caused in shown) return { fields: { [caused]: problemMessage(error) } };
  if (error.status !== 422 || error.errors.length === 0) return { fields: {}, rest: problemMessage(error) };

  const fields: Findings["fields"] = {};
  const rest: string[] = [];
  for (const { location = "", message = "" } of error.errors) {
    const steps = location
      .replace(/^(body\.?)?(spec\.?)?/, "")
      .split(/[.[\]]+/)
      .filter(Boolean);
    const located = locate?.(steps, values);
    if (located) {
      fields[located] ??= translate(message);
      continue;
    }
    let value: unknown = values;
    let depth = 0;
    for (const step of steps) {
      if (!isRecord(value) || !(step in value)) break;
      value = value[step];
      depth++;
    }
    const item = Array.isArray(value) ? value[Number(steps[depth])] : undefined;
    if (depth > 0 && (steps[0] ?? "") in shown && !isRecord(value)) {
      fields[steps.slice(0, depth).join(".")] ??= `${typeof item === "string" ? `${item}: ` : ""}${translate(message)}`;
    } else {
      rest.push([steps.join("."), message].filter(Boolean).join(": "));
    }
  }
  return { fields, rest: rest.join("; ") || undefined };
}
