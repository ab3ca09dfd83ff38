import { queryOptions, useQuery } from "@tanstack/react-query";
import { api, ok, useDesk } from "../../api";

/** What changes seldom, and without an event. */
const staleTime = 60_000;
const limit = 500;

export async function everyPage<Item>(
  read: (cursor?: string) => Promise<{ items: Item[]; next: string | null }>,
): Promise<Item[]> {
  let page = await read();
  const items = [...page.items];
  while (page.next) {
    page = await read(page.next);
    items.push(...page.items);
  }
  return items;
}

export function useQueueTitle(): (name: string) => string {
  const queues = useDesk().data?.queues;
  return (name) => queues?.find((queue) => queue.name === name)?.title ?? name;
}

export function templatesQuery(name: string) {
  return queryOptions({
    queryKey: ["channels", name, "templates"],
    queryFn: () =>
      everyPage((cursor) =>
        ok(api.GET("/channels/{name}/templates", { params: { path: { name }, query: { limit, cursor } } })),
      ),
    staleTime,
  });
}

export function useTemplates(name: string) {
  return useQuery(templatesQuery(name));
}

export function useCannedReplies() {
  return useQuery({
    queryKey: ["canned-replies"],
    queryFn: () => everyPage((cursor) => ok(api.GET("/canned-replies", { params: { query: { limit, cursor } } }))),
  });
}

export function useWhatsAppChannels() {
  return useQuery({
    queryKey: ["channels", "names"],
    queryFn: async () => (await ok(api.GET("/channels"))).items,
    select: (channels) => channels.filter(({ type }) => type === "whatsapp").map(({ name }) => name),
    staleTime,
  });
}
