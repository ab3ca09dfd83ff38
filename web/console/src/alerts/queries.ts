import { useQuery } from "@tanstack/react-query";
import { api, ok, type Schema } from "../api";
import { allPages } from "../kit/pages";

export type Alert = Schema<"Alert">;

// Polled, since the socket's events pass through Redis, which may be the trouble.
const refetchInterval = 10_000;

export function useOpenAlerts() {
  return useQuery({
    queryKey: ["alerts", "open"],
    queryFn: ({ signal }) => allPages((query) => ok(api.GET("/alerts", { params: { query }, signal }))),
    refetchInterval,
  });
}

export function useResolvedAlerts() {
  const query = { status: "resolved", limit: 20 } as const;
  return useQuery({
    queryKey: ["alerts", "resolved"],
    queryFn: async ({ signal }) => (await ok(api.GET("/alerts", { params: { query }, signal }))).items,
    refetchInterval,
  });
}
