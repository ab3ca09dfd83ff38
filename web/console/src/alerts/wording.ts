import { atLeast, useMe } from "../api";
import { useFormat } from "../i18n";
import type { Alert } from "./queries";
import { useT } from "./texts";
import { en } from "./texts/en";

export interface Words {
  title: string;
  remedy?: string;
  /** What the server, Meta or a provider said, in English. */
  detail?: string;
  /** Where to look into it, if this user may go there. */
  link?: { to: string; label: string };
}

type Kind = keyof typeof en.kinds;

/** These say all that their message does, from its params. */
const whole: string[] = [
  "database",
  "redis",
  "redis-memory",
  "role",
  "lag",
  "dead-letters",
  "tool",
  "token",
  "destination",
];
const openToSupervisors = ["/templates", "/ai/cost"];

/** Words an alert in the reader's language, by its kind. One of an unknown kind keeps its message. */
export function useWording(): (alert: Alert) => Words {
  const t = useT();
  const format = useFormat();
  const isAdmin = atLeast(useMe(), "admin");
  return ({ kind, subject, channel, message, path, params = {} }) => {
    const place = path.split("/").at(-1) ?? "";
    const link =
      place in en.places && (isAdmin || openToSupervisors.includes(path))
        ? { to: path, label: t(`places.${place as keyof typeof en.places}`) }
        : undefined;
    const variant = kind === "token" && !params.expiresAt ? "token-refused" : kind;
    if (!(variant in en.kinds)) return { title: message, link };
    const values = {
      replace: {
        ...params,
        subject: kind === "template" ? subject?.split("/")[1] : subject,
        channel,
        count: format.number(Number(params.count)),
        behind: format.duration(Number(params.seconds) * 1000),
        expiresAt: format.dateTime(params.expiresAt ?? ""),
      },
      count: Number(params.count ?? 1),
    };
    const text = t as unknown as (key: `kinds.${Kind}.${"title" | "remedy"}`, values: object) => string;
    return {
      title: text(`kinds.${variant as Kind}.title`, values),
      remedy: text(`kinds.${variant as Kind}.remedy`, values),
      detail: whole.includes(kind) ? (params.cause ?? (params.status && `HTTP ${params.status}`)) : message,
      link,
    };
  };
}
