import { useQuery } from "@tanstack/react-query";
import { api, atLeast, ok, useMe } from "../api";

export const microsInDollar = 1e6;

export function useCapabilities() {
  return useQuery({ queryKey: ["ai"], queryFn: ({ signal }) => ok(api.GET("/ai", { signal })) });
}

/** By default, that of the last 30 days. */
export function useSpending(query: { from?: string; to?: string } = {}) {
  return useQuery({
    queryKey: ["llm-usage", query],
    queryFn: async ({ signal }) => (await ok(api.GET("/llm-usage", { params: { query }, signal }))).items,
    refetchInterval: 15_000,
  });
}

export function useIsAdmin(): boolean {
  return atLeast(useMe(), "admin");
}
