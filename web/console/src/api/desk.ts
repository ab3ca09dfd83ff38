import { useQuery } from "@tanstack/react-query";
import { api, ok, type Schema } from "./client";

export type Attendant = Schema<"Attendant">;
export type Presence = Attendant["presence"];

/** The queues, attendants and breaks. The shell keeps them current. */
export function useDesk() {
  return useQuery({
    queryKey: ["desk"],
    queryFn: ({ signal }) => ok(api.GET("/desk", { signal })),
    staleTime: 2_000,
    // No event says that a queue has opened or been changed.
    refetchInterval: 60_000,
  });
}
