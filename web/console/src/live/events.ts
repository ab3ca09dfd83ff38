export interface TicketNews {
  ticketId: string;
  chatId: string;
  queue: string;
  status: "waiting" | "assigned" | "held" | "active" | "closed";
  assigneeId?: string;
}

/** Every event that says a ticket has changed. */
export const ticketEvents = [
  "helpdesk:waiting",
  "helpdesk:assigned",
  "helpdesk:message",
  "helpdesk:breach",
  "helpdesk:closed",
  "helpdesk:ticket",
] as const;

/** An event only names what has changed; the API says how. */
export interface LiveEvents extends Record<(typeof ticketEvents)[number], TicketNews> {
  /** Every later event will arrive; earlier ones may have been missed. */
  ready: unknown;
  "helpdesk:status": { ticketId: string; chatId: string };
  "helpdesk:presence": { userId: string };
}

export type LiveEvent = keyof LiveEvents;

export const liveEvents: readonly LiveEvent[] = ["ready", "helpdesk:status", "helpdesk:presence", ...ticketEvents];
