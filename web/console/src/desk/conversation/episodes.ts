import type { TicketEvent } from "../data/types";

/** A ticket's event, with what its neighbours tell of agents. */
export interface Told extends TicketEvent {
  /** Its ticket is an agent's. */
  ai: boolean;
  /** It opens the ticket with which people take an agent's place. */
  afterAI: boolean;
}

/** How an agent's ticket closes, and how the people's then opens. */
const handOvers = ["handoff human_handoff", "takeover takeover", "fallback error"];

/** A hand-over from an agent to people closes one ticket and opens another. It is told once, as the opening. */
export function withEpisodes(events: TicketEvent[]): Told[] {
  const openings = events.filter(({ kind, subject }) => kind === "opened" && subject === "agent_block");
  const agents = new Set(openings.map(({ ticketId }) => ticketId));
  const handsOver = (end?: TicketEvent, start?: TicketEvent) =>
    end?.kind === "closed" &&
    start?.kind === "opened" &&
    handOvers.includes(`${end.subject} ${start.subject}`) &&
    agents.has(end.ticketId);
  return events.flatMap((event, at) =>
    handsOver(event, events[at + 1])
      ? []
      : { ...event, ai: agents.has(event.ticketId), afterAI: handsOver(events[at - 1], event) },
  );
}
