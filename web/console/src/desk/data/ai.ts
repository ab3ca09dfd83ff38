import { useQuery } from "@tanstack/react-query";
import { api, ok } from "../../api";
import { useCounts } from "./tickets";

/** Whether there is a model to ask. */
export function useHasModel(): boolean {
  return !!useQuery({ queryKey: ["ai"], queryFn: () => ok(api.GET("/ai")), staleTime: 60_000 }).data?.suggestions;
}

/** How many conversations in the user's sight are with agents. It is undefined in a business that uses no AI. */
export function useAgentCount(): number | undefined {
  const count = useCounts().data?.ai;
  return useHasModel() || count ? count : undefined;
}
