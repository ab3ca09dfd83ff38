import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { api, type Me, ok } from "../api";
import { meQuery } from "../api/me";

export function useNeedsSetup(): boolean | undefined {
  return useQuery({ queryKey: ["auth", "status"], queryFn: () => ok(api.GET("/auth/status")) }).data?.needsSetup;
}

/** Any way of starting a session. It forgets what an earlier user had read, and goes on. */
export function useEntrance<Proof>(enter: (proof: Proof) => Promise<Me>, next = "/") {
  const queries = useQueryClient();
  const navigate = useNavigate();
  return useMutation({
    mutationFn: enter,
    meta: { inline: true },
    // Its variables hold a password.
    gcTime: 0,
    onSuccess(me) {
      queries.removeQueries();
      queries.setQueryData(meQuery.queryKey, me);
      void navigate(next, { replace: true });
    },
  });
}
