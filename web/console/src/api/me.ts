import { queryOptions } from "@tanstack/react-query";
import { createContext, use } from "react";
import { api, ok, type Schema } from "./client";
import { isProblem } from "./problem";

export type Me = Schema<"Me">;

const roles = ["attendant", "supervisor", "admin"] as const;
export type Role = (typeof roles)[number];

export function atLeast(user: { role: string }, role: Role): boolean {
  return roles.indexOf(user.role as Role) >= roles.indexOf(role);
}

/** Null when nobody is logged in. */
export const meQuery = queryOptions({
  queryKey: ["me"],
  staleTime: 10_000,
  queryFn: ({ signal }): Promise<Me | null> =>
    ok(api.GET("/me", { signal })).catch((error: unknown) => {
      if (isProblem(error, 401)) return null;
      throw error;
    }),
});

export const MeContext = createContext<Me | null>(null);

/** Who is logged in. Inside an area, somebody always is. */
export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("useMe is for screens behind the log-in");
  return me;
}
