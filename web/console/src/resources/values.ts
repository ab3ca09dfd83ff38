import { isRecord } from "../kit/findings";

// A form's values are the whole spec, so what the form does not know goes back as it came.
// Its blank lists the fields that it does know, each with the value of an empty input.

export function fillIn<Values extends object>(blank: Values, spec: object): Values {
  const values = { ...blank, ...spec } as Record<string, unknown>;
  for (const [field, inner] of Object.entries(blank)) {
    const value = values[field];
    if (isRecord(inner) && isRecord(value)) values[field] = fillIn(inner, value);
  }
  return values as Values;
}

function isEmpty(value: unknown): boolean {
  return value === "" || value === null || (typeof value === "object" && Object.keys(value).length === 0);
}

/** Leaves out the known fields that are empty: that is how a secret is kept, and a default applies. */
export function leaveOutEmpty(blank: object, values: object): Record<string, unknown> {
  const spec: Record<string, unknown> = { ...values };
  for (const [field, inner] of Object.entries(blank)) {
    const value = spec[field];
    if (isRecord(inner) && isRecord(value)) spec[field] = leaveOutEmpty(inner, value);
    if (isEmpty(spec[field])) delete spec[field];
  }
  return spec;
}
