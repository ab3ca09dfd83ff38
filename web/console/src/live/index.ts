export { type LiveEvent, type LiveEvents, type TicketNews, ticketEvents } from "./events";
export { useConnection, useLive, useLiveRefetch } from "./hooks";
