import { useEffect, useReducer } from "react";

// Waiting times and countdowns are the server's, and an attendant's computer may be minutes off.
let skew = 0;

/** Takes a Date header, which is too coarse to be worth following within a few seconds. */
export function setServerTime(header: string | null): void {
  const difference = Date.parse(header ?? "") - Date.now();
  if (Math.abs(difference - skew) > 5_000) skew = difference;
}

export function serverNow(): number {
  return Date.now() + skew;
}

/** The time in milliseconds. The component is drawn again every `ms`. */
export function useNow(ms = 1_000): number {
  const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, ms);
    return () => clearInterval(timer);
  }, [ms]);
  return serverNow();
}
