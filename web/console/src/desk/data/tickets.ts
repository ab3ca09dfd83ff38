import { type InfiniteData, useInfiniteQuery, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, ok } from "../../api";
import type { Ticket } from "./types";

export const ticketsKey = ["tickets"];
export const ticketKey = (id: string) => [...ticketsKey, "one", id];

const views = {
  mine: { status: ["assigned", "held"], assignee: "me" },
  waiting: { status: ["waiting"] },
  all: { status: ["waiting", "assigned", "held"] },
  closed: { status: ["closed"] },
  ai: { status: ["active"] },
} satisfies Record<string, { status: Ticket["status"][]; assignee?: string }>;

export type View = keyof typeof views;
export const viewNames = Object.keys(views) as View[];

export function useTicketList(view: View, queue?: string, kind?: Ticket["kind"]) {
  return useInfiniteQuery({
    queryKey: [...ticketsKey, "list", view, queue, kind],
    queryFn: ({ pageParam: cursor }) =>
      ok(api.GET("/tickets", { params: { query: { ...views[view], queue, kind, cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
  });
}

export function useCounts() {
  return useQuery({ queryKey: [...ticketsKey, "counts"], queryFn: () => ok(api.GET("/tickets/counts")) });
}

export const readTicket = (id: string) => ok(api.GET("/tickets/{id}", { params: { path: { id } } }));

export function useTicket(id: string) {
  const client = useQueryClient();
  // A list's copy lets the conversation start loading at once.
  const listed = () =>
    client
      .getQueriesData<InfiniteData<{ items: Ticket[] }>>({ queryKey: [...ticketsKey, "list"], type: "active" })
      .flatMap(([, list]) => list?.pages.flatMap((page) => page.items) ?? [])
      .find((ticket) => ticket.id === id);
  return useQuery({ queryKey: ticketKey(id), queryFn: () => readTicket(id), placeholderData: listed });
}

/** The latest tickets of a chat, newest first. */
export function useTicketsOf(chatId: string) {
  return useQuery({
    queryKey: [...ticketsKey, "of", chatId],
    queryFn: async () => (await ok(api.GET("/tickets", { params: { query: { chatId } } }))).items,
  });
}

/** A change to tickets. Refused or not, they are read again: a refusal often means that somebody else was first. */
export function useChange<Result, Input = void>(change: (input: Input) => Promise<Result>, inline = true) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: change,
    meta: { inline },
    onSettled: () => {
      for (const queryKey of [ticketsKey, ["chats"]]) void client.invalidateQueries({ queryKey });
    },
  });
}

/** The parameters of a route about one thing. */
export const about = ({ id }: { id: string }) => ({ params: { path: { id } } });
