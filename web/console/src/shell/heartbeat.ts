import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { api, isProblem, ok, useMe } from "../api";
import { meQuery } from "../api/me";
import { useLive } from "../live";

const every = 30_000;

/** Tells the desk that this console is open, and learns of a presence that somebody or something else has set. */
export function useHeartbeat(): void {
  const me = useMe();
  const queries = useQueryClient();
  const reread = () => void queries.invalidateQueries({ queryKey: meQuery.queryKey });
  useLive("helpdesk:presence", ({ userId }) => userId === me.id && reread());

  const beat = useEffectEvent(() =>
    ok(api.POST("/desk/heartbeat")).then(
      (now) => (now.presence !== me.presence || now.break !== me.break) && reread(),
      (error: unknown) => isProblem(error, 401) && reread(),
    ),
  );
  useEffect(() => {
    void beat();
    const timer = setInterval(() => beat(), every);
    return () => clearInterval(timer);
  }, []);
}
