export const events = {
  message: ["message.received", "message.sent", "message.status"],
  ticket: [
    "ticket.opened",
    "ticket.assigned",
    "ticket.requeued",
    "ticket.transferred",
    "ticket.held",
    "ticket.resumed",
    "ticket.note",
    "ticket.breached",
    "ticket.closed",
    "ticket.rated",
  ],
  notice: ["notice.delivered", "notice.read", "notice.answered", "notice.unanswered", "notice.failed"],
} as const;

export type Sort = keyof typeof events;
export const sorts = Object.keys(events) as Sort[];

/** The events of a sort that patterns such as ticket.* select. */
export function selected(patterns: string[], sort: Sort): string[] {
  return events[sort].filter((event) => ["*", `${sort}.*`, event].some((pattern) => patterns.includes(pattern)));
}

/** Replaces the choice within one sort. A pattern that these lists do not know is kept. */
export function select(patterns: string[], sort: Sort, chosen: readonly string[]): string[] {
  const replaced: string[] = [`${sort}.*`, ...events[sort]];
  const others = patterns
    .flatMap((pattern) => (pattern === "*" ? sorts.map((sort) => `${sort}.*`) : pattern))
    .filter((pattern) => !replaced.includes(pattern));
  return [...others, ...(chosen.length === events[sort].length ? [`${sort}.*`] : chosen)];
}
