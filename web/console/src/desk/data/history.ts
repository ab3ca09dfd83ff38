import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api, ok } from "../../api";
import { ticketEvents, useLive } from "../../live";
import { everyPage } from "./catalog";
import type { Chat, Message } from "./types";

/** Everything that is read again when something happens in a chat. */
export const chatKey = (chatId: string) => ["chats", chatId];

interface History {
  /** Oldest first. */
  messages: Message[];
  /** The cursor of what comes before them, or null at the chat's start. */
  older: string | null;
}

const pageSize = 50;
/** Past this, it is quicker to start afresh from the end than to catch up. */
const catchUpPages = 10;

function readPage(id: string, cursor?: string) {
  const query = { order: "desc", limit: pageSize, cursor } as const;
  return ok(api.GET("/chats/{id}/messages", { params: { path: { id }, query } }));
}

/** Pages back to the message that a channel knows by this id. */
export async function findMessage(chatId: string, providerId: string, cursor?: string): Promise<Message | undefined> {
  const { items, next } = await readPage(chatId, cursor);
  const found = items.find((message) => message.providerId === providerId);
  return found ?? (next ? findMessage(chatId, providerId, next) : undefined);
}

function merge(known: Message[], fresh: Message[]): Message[] {
  const place = (message: Message) => message.seq ?? Number.MAX_SAFE_INTEGER;
  return [...new Map([...known, ...fresh].map((message) => [message.id, message])).values()].sort(
    (a, b) => place(a) - place(b) || Date.parse(a.createdAt) - Date.parse(b.createdAt),
  );
}

/**
 * A chat's messages. A refresh reads only the latest page, or back to where it meets what is
 * known: so its cost does not grow with scrolling, and nothing drops off the top.
 */
export function useHistory(chatId: string, impatient: boolean) {
  const client = useQueryClient();
  const queryKey = [...chatKey(chatId), "messages"];
  const query = useQuery({
    queryKey,
    queryFn: async (): Promise<History> => {
      const fresh: Message[] = [];
      let older: string | null = null;
      for (let pages = 0; pages < catchUpPages; pages++) {
        const page = await readPage(chatId, older ?? undefined);
        fresh.push(...page.items);
        older = page.next;
        const known = client.getQueryData<History>(queryKey);
        if (!older || !known?.messages.length) break;
        if (known.messages.some(({ id }) => id === page.items.at(-1)?.id)) {
          return { ...known, messages: merge(known.messages, fresh) };
        }
      }
      return { messages: merge([], fresh), older };
    },
    staleTime: 0,
    refetchInterval: impatient ? 1000 : 15_000,
  });
  const earlier = useMutation({
    meta: { inline: true },
    mutationFn: (cursor: string) => readPage(chatId, cursor),
    onSuccess: (page, cursor) =>
      client.setQueryData<History>(queryKey, (known) =>
        known?.older === cursor ? { messages: merge(known.messages, page.items), older: page.next } : known,
      ),
  });
  return { query, earlier };
}

/** The notes and changes of a chat's tickets, oldest first. */
export function useTicketEvents(id: string) {
  return useQuery({
    queryKey: [...chatKey(id), "events"],
    queryFn: async () => {
      const read = (cursor?: string) =>
        ok(api.GET("/chats/{id}/ticket-events", { params: { path: { id }, query: { limit: 500, cursor } } }));
      return (await everyPage(read)).reverse();
    },
    staleTime: 0,
  });
}

export function useChat(id: string) {
  return useQuery({
    queryKey: [...chatKey(id), "about"],
    queryFn: () => ok(api.GET("/chats/{id}", { params: { path: { id } } })),
  });
}

export function useFlowSession({ id: chatId, sessionId: id }: { id: string; sessionId: string }) {
  return useQuery({
    queryKey: [...chatKey(chatId), "session"],
    queryFn: () => ok(api.GET("/sessions/{id}", { params: { path: { id } } })),
  });
}

/** The latest tickets of a chat's contact, on any channel, newest first. */
export function useContactTickets({ id, contact }: Chat) {
  return useQuery({
    queryKey: [...chatKey(id), "contact-tickets"],
    queryFn: async () => (await ok(api.GET("/tickets", { params: { query: { contactId: contact.id } } }))).items,
  });
}

/** A row can be stored up to half a second after the event that tells of it. */
const lagMs = 700;

/** Reads a chat again when it has news: at once, and a moment later. A busy chat is read no more often than that. */
export function useLiveChat(chatId: string): void {
  const client = useQueryClient();
  const state = useRef<{ timer?: number; newsAt: number }>({ newsAt: 0 });
  const refresh = () => {
    const queryKey = chatKey(chatId);
    const busy = client.isFetching({ queryKey }) > 0;
    if (!busy) void client.invalidateQueries({ queryKey });
    const again = busy || Date.now() - state.current.newsAt < lagMs;
    state.current.timer = again ? window.setTimeout(refresh, busy ? lagMs / 4 : lagMs) : undefined;
  };
  useLive([...ticketEvents, "helpdesk:status"], (news) => {
    if (news.chatId !== chatId) return;
    state.current.newsAt = Date.now();
    if (state.current.timer === undefined) refresh();
  });
  useEffect(() => () => clearTimeout(state.current.timer), []);
}
