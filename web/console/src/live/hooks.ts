import { type QueryKey, useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef, useSyncExternalStore } from "react";
import { type ConnectionState, connection } from "./connection";
import type { LiveEvent, LiveEvents } from "./events";

export function useConnection(): ConnectionState {
  return useSyncExternalStore(connection.watch, () => connection.state);
}

/** Calls the handler for an event, or any of several, while the component is mounted. */
export function useLive<Event extends LiveEvent>(
  events: Event | readonly Event[],
  handler: (payload: LiveEvents[Event], event: Event) => void,
): void {
  const hear = useEffectEvent((event: LiveEvent, payload: unknown) => {
    const wanted: readonly LiveEvent[] = typeof events === "string" ? [events] : events;
    if (wanted.includes(event)) handler(payload as LiveEvents[Event], event as Event);
  });
  useEffect(() => connection.listen((event, payload) => hear(event, payload)), []);
}

/** Refetches the queries under a key after these events: once for all that come within `ms`. */
export function useLiveRefetch(events: LiveEvent | readonly LiveEvent[], queryKey: QueryKey, ms = 250): void {
  const queries = useQueryClient();
  const due = useRef(false);
  useLive(events, function schedule() {
    if (due.current) return;
    due.current = true;
    setTimeout(() => {
      due.current = false;
      // An answer on its way may be older than the event, but cancelling it would starve a slow connection.
      if (queries.isFetching({ queryKey })) schedule();
      else void queries.invalidateQueries({ queryKey });
    }, ms);
  });
}

const pollEvery = 5_000;

/** Keeps the socket open, and the screen true without it. The shell calls it, once. */
export function useLiveConnection(): void {
  const queries = useQueryClient();
  const state = useConnection();
  const refetch = useEffectEvent((cancelRefetch: boolean) => {
    void queries.invalidateQueries({ predicate: (query) => !query.meta?.still }, { cancelRefetch });
  });

  useEffect(() => {
    connection.open();
    const stop = connection.listen((event) => event === "ready" && refetch(true));
    addEventListener("online", connection.open);
    return () => {
      removeEventListener("online", connection.open);
      stop();
      connection.close();
    };
  }, []);

  useEffect(() => {
    if (state === "live") return;
    // The server also hangs up on a session that has ended.
    if (state === "lost") void queries.invalidateQueries({ queryKey: ["me"] });
    const timer = setInterval(() => refetch(false), pollEvery);
    return () => clearInterval(timer);
  }, [state, queries]);
}
