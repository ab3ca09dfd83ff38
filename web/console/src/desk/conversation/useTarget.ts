import { useEffect, useRef } from "react";
import type { Entry } from "./entries";

/** Where in its history a conversation opens, if not at the end. */
export interface Target {
  /** Changes with each navigation, so that the same link works twice. */
  visit: string;
  messageId?: string;
  ticketId?: string;
}

/** Pages back until the target is in the log, and then shows it. `loadOlder` is absent while there is no page to ask for. */
export function useTarget(
  { visit, messageId, ticketId }: Target,
  entries: Entry[],
  reveal: (key: string) => boolean,
  loadOlder?: () => void,
): void {
  const reached = useRef("");
  useEffect(() => {
    if ((!messageId && !ticketId) || reached.current === visit) return;
    const opening = entries.find(
      (e) => e.kind === "event" && e.event.kind === "opened" && e.event.ticketId === ticketId,
    );
    if (reveal(messageId ?? opening?.key ?? "")) reached.current = visit;
    else loadOlder?.();
  });
}
