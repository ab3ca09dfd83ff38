import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { notifyProblem } from "../ui/notify";
import { meQuery } from "./me";
import { isProblem } from "./problem";

declare module "@tanstack/react-query" {
  interface Register {
    /** `still`: not refetched with everything else, when the socket comes back or is missing. */
    queryMeta: { still?: boolean };
    /** `inline`: the screen shows the failure itself. */
    mutationMeta: { inline?: boolean };
  }
}

// A wrong password is a 401 too, so the server is asked whether the session has ended.
function doubtSession(error: unknown): void {
  if (isProblem(error, 401)) void queries.invalidateQueries({ queryKey: meQuery.queryKey }, { cancelRefetch: false });
}

export const queries: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: doubtSession }),
  mutationCache: new MutationCache({
    onError(error, _variables, _result, mutation) {
      doubtSession(error);
      if (!mutation.options.onError && !mutation.meta?.inline) notifyProblem(error);
    },
  }),
  defaultOptions: {
    // The browser's idea of being offline says nothing of a server on the same machine or network.
    mutations: { networkMode: "always" },
    queries: {
      networkMode: "always",
      refetchOnWindowFocus: false,
      retry: (failures, error) => failures < 2 && isProblem(error) && (error.status === 0 || error.status >= 500),
    },
  },
});
