import { findText } from "../i18n/texts";
import { texts } from "../texts";

const causePrefix = "urn:flowai:";

interface Body {
  type?: string;
  detail?: string;
  errors?: { location?: string; message?: string }[] | null;
}

/** A refusal in the API's words (RFC 9457). Its status is 0 if no answer came. */
export class Problem extends Error {
  /** The CAUSE of `urn:flowai:CAUSE`. */
  readonly reason?: string;
  readonly detail?: string;
  readonly errors: NonNullable<Body["errors"]>;

  constructor(
    readonly status: number,
    body?: unknown,
  ) {
    // A proxy may answer with a page of its own.
    const { type, detail, errors }: Body = (typeof body === "object" && body) || {};
    super(detail ?? `HTTP ${status}`);
    this.reason = type?.startsWith(causePrefix) ? type.slice(causePrefix.length) : undefined;
    this.detail = detail;
    this.errors = errors ?? [];
  }
}

/** Whether an error is a Problem, and of this cause or status if one is given. */
export function isProblem(error: unknown, kind?: string | number): error is Problem {
  return error instanceof Problem && (kind === undefined || kind === error.reason || kind === error.status);
}

/** A sentence for the user, in their language if the cause is known. */
export function problemMessage(error: unknown): string {
  if (!isProblem(error)) return texts("failures.unexpected");
  const known = error.reason && findText(`problems.${error.reason}`);
  if (known) return known;
  if (error.status === 0) return texts("failures.unreachable");
  if (!error.reason) {
    if (error.status >= 500) return texts("failures.unavailable");
    if (error.status === 404) return texts("failures.missing");
    if (error.status === 413) return texts("failures.tooLarge");
  }
  const faults = error.errors.map(({ location, message }) =>
    [location?.replace(/^body\.?/, ""), message].filter(Boolean).join(": "),
  );
  if (faults.length > 0) return faults.join("; ");
  return error.detail ? error.detail.charAt(0).toUpperCase() + error.detail.slice(1) : texts("failures.unexpected");
}
