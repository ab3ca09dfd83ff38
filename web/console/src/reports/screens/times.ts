import type { Schema } from "../../api";
import { useFormat } from "../../i18n";

export const times = ["wait", "firstResponse", "responses", "resolution"] as const;
export const statistics = ["median", "mean", "p90"] as const;
export type Statistic = (typeof statistics)[number];

export function useWording() {
  const format = useFormat();
  // Between one minute and two lies a difference that a team cares about.
  const seconds = (exact: number) => {
    const whole = exact < 600 ? Math.round(exact) : Math.round(exact / 60) * 60;
    const rest = whole > 60 && whole % 60 ? ` ${whole % 60} s` : "";
    return format.duration(whole * 1000) + rest;
  };
  const stars = (mean: number) => `${format.number(mean, 1)} ★`;
  return {
    seconds,
    stars,
    time: (spread: Schema<"Spread">, statistic: Statistic) => (spread.count ? seconds(spread[statistic]) : "–"),
    rating: ({ count, mean }: Schema<"Satisfaction">) => (count ? stars(mean) : "–"),
  };
}

/** Marks for an axis of seconds, which fall on round minutes, hours or days. */
export function timeTicks(longest: number): number[] {
  const round = [1, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200];
  const gap = round.find((gap) => gap * 4 >= longest) ?? Math.ceil(longest / 4 / 86_400) * 86_400;
  return Array.from({ length: Math.max(1, Math.ceil(longest / gap)) + 1 }, (_, i) => i * gap);
}
