import { useCallback, useLayoutEffect, useRef, useState } from "react";

const nearEnd = 60;

/**
 * Keeps a log at its end while it grows. Once the reader has scrolled up, it keeps what they are
 * reading in its place instead, whatever is added above or below. Safari has no scroll anchoring of its own.
 */
export function useScroll() {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  // No anchor means that the end is followed.
  const anchor = useRef<{ element: HTMLElement; top: number }>(undefined);
  const lastTop = useRef(0);
  const [atEnd, setAtEnd] = useState(true);

  const settle = useCallback(() => {
    const box = scroller.current;
    if (!box) return;
    const held = anchor.current;
    if (!held) {
      box.scrollTop = box.scrollHeight;
    } else if (held.element.isConnected && held.element.offsetTop !== held.top) {
      box.scrollTop += held.element.offsetTop - held.top;
      held.top = held.element.offsetTop;
    }
    lastTop.current = box.scrollTop;
  }, []);

  const onScroll = useCallback(() => {
    const box = scroller.current;
    if (!box) return;
    const following =
      box.scrollHeight - box.scrollTop - box.clientHeight < nearEnd ||
      (!anchor.current && box.scrollTop >= lastTop.current);
    const element = following
      ? undefined
      : [...box.querySelectorAll<HTMLElement>("[data-entry]")].find((entry) => entry.offsetTop >= box.scrollTop);
    anchor.current = element ? { element, top: element.offsetTop } : following ? undefined : anchor.current;
    lastTop.current = box.scrollTop;
    setAtEnd(following);
  }, []);

  useLayoutEffect(settle);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(settle);
    for (const element of [scroller.current, content.current]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [settle]);

  const toEnd = useCallback(() => {
    anchor.current = undefined;
    setAtEnd(true);
    settle();
  }, [settle]);

  /** Brings an entry to the middle and flashes it. It reports false if the log has no such entry yet. */
  const reveal = useCallback(
    (key: string) => {
      const box = scroller.current;
      const element = box?.querySelector<HTMLElement>(`[data-entry="${CSS.escape(key)}"]`);
      if (!box || !element) return false;
      box.scrollTop = element.offsetTop - box.clientHeight / 3;
      onScroll();
      element.animate(
        { backgroundColor: ["rgb(250 176 5 / 30%)", "transparent"] },
        { duration: 2500, easing: "ease-in" },
      );
      return true;
    },
    [onScroll],
  );

  return { scroller, content, onScroll, atEnd, toEnd, reveal };
}
