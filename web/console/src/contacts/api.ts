import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, ok, type Schema } from "../api";
import { phoneText } from "../desk/wording";
import { allPages } from "../kit/pages";
import { texts } from "./texts";

export type Filter = Schema<"ContactFilter">;
export type Contact = Schema<"ContactProfile">;

export const about = (id: string) => ({ params: { path: { id } } });

export function nameOf({ name, phone }: { name: string; phone?: string }): string {
  return name || phoneText(phone ?? "") || texts("people.unnamed");
}

/** Counting can read every contact, so it is not repeated with each blink of the connection. */
export function useCount(filter: Filter) {
  return useQuery({
    queryKey: ["contacts", "count", filter],
    queryFn: ({ signal }) =>
      ok(api.GET("/contacts/count", { params: { query: { filter: JSON.stringify(filter) } }, signal })),
    select: ({ count }) => count,
    placeholderData: keepPreviousData,
    meta: { still: true },
    refetchInterval: 30_000,
  });
}

export function useVocabulary(): Schema<"ContactVocabulary"> {
  const { data } = useQuery({
    queryKey: ["contacts", "vocabulary"],
    queryFn: ({ signal }) => ok(api.GET("/contacts/vocabulary", { signal })),
  });
  return data ?? { tags: [], fields: [] };
}

export function useSegments() {
  return useQuery({
    queryKey: ["segments"],
    queryFn: ({ signal }) => allPages((query) => ok(api.GET("/segments", { params: { query }, signal }))),
  });
}

/** Gives what to call once contacts have changed. The desk shows their names too. */
export function useRefresh() {
  const client = useQueryClient();
  return () =>
    Promise.all(
      ["contacts", "segments", "chats", "tickets"].map((key) => client.invalidateQueries({ queryKey: [key] })),
    );
}
