import type { Schema } from "../../api";
import { findText } from "../../i18n/texts";
import { facts } from "../../kit/text";
import { describeScopes } from "../keys/Scopes";
import { texts } from "../texts";
import type { User } from "../users/api";

// The log is in the API's words. Those that are newer than these texts are shown as they are.
type Entry = Schema<"AuditEntry">;

export function actionName(action: string): string {
  return findText(`audit.actions.${action}`) ?? action;
}

export function actorName(actor: string, users: User[]): string {
  if (actor === "") return texts("audit.unknown");
  if (actor === "cli") return texts("audit.commandLine");
  if (actor.startsWith("key:")) return texts("audit.key", { name: actor.slice("key:".length) });
  return users.find(({ email }) => email === actor)?.name ?? actor;
}

export function ticketOf({ target }: Entry): string | undefined {
  return /^\/tickets\/([^/]+)\//.exec(target)?.[1];
}

function targetName({ target, actor }: Entry, users: User[]): string {
  const [, kind, name] = /^\/resources\/(\w+)\/(.+)$/.exec(target) ?? [];
  if (kind) return `${findText(`kinds.${kind}`) ?? kind} “${name}”`;
  // The action says all that these would.
  if (target === actor || /^\/(auth|me|tickets)\b|\/me\//.test(target)) return "";
  return users.find(({ id, email }) => target === email || target.includes(`/attendants/${id}/`))?.name ?? target;
}

/** Of one part of a detail, such as "role admin". */
function detailName(part: string): string {
  if (part === "a bad link") return texts("audit.badLink");
  const [word, ...values] = part.split(" ");
  if (word === "role") return findText(`roles.${values[0]}`) ?? part;
  if (word === "scopes") return describeScopes(values);
  return [findText(`audit.details.${word}`) ?? word, ...values].join(" ");
}

/** What an entry is about. */
export function describe(entry: Entry, users: User[]): string {
  return facts(targetName(entry, users), ...(entry.detail?.split(", ").map(detailName) ?? []));
}
