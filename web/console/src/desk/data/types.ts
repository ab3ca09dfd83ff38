import type { Schema } from "../../api";

export type Ticket = Schema<"Ticket">;
export type TicketEvent = Schema<"TicketEvent">;
export type Chat = Schema<"Chat">;
export type Message = Schema<"Message">;
/** What fills a template's blanks. */
export type TemplateValues = Schema<"Template">;
