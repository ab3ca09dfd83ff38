import { useEffect, useEffectEvent } from "react";

/**
 * Each has Alt, so that it works from inside the composer. Letters that browsers take for
 * their menus and address bar (D, E, F, H, S, T, V, B) are avoided.
 */
export const shortcuts = {
  next: "J",
  previous: "K",
  mine: "1",
  waiting: "2",
  all: "3",
  closed: "4",
  ai: "5",
  search: "P",
  take: "A",
  transfer: "M",
  hold: "Z",
  close: "X",
  note: "O",
  suggest: "G",
  contact: "I",
} as const;

export type Shortcut = keyof typeof shortcuts;

export const inDialog = (event: Event) => event.target instanceof Element && !!event.target.closest("[role=dialog]");

export const isTyping = (event: Event) => event.target instanceof Element && event.target.matches("input, textarea");

export function useShortcuts(actions: Partial<Record<Shortcut, (() => void) | false>>): void {
  const hear = useEffectEvent((event: KeyboardEvent) => {
    // AltGr, which types characters on a Brazilian keyboard, reports Ctrl as well.
    if (!event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || inDialog(event)) return;
    // By code: on a Mac, Option changes the key's character.
    const key = event.code.replace(/^(Key|Digit)/, "");
    const name = (Object.keys(shortcuts) as Shortcut[]).find((name) => shortcuts[name] === key);
    const action = name && actions[name];
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", hear);
    return () => removeEventListener("keydown", hear);
  }, []);
}
