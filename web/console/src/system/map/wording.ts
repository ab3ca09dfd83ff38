import { useFormat } from "../../i18n";
import { useT } from "../texts";
import type { Group } from "./survey";

export const dash = "–";

/** How a group's figures are written, wherever they are. */
export function useWording() {
  const t = useT();
  const format = useFormat();
  const age = (ms: number) => (ms < 1000 ? `${format.number(ms / 1000, 1)} s` : format.duration(ms));
  return {
    age,
    rate: (rate?: number) =>
      rate === undefined ? dash : t("map.perSecond", { rate: format.number(rate, rate < 10 ? 1 : 0) }),
    lag: ({ lag, lagEstimated }: Group) => (lagEstimated ? "≈" : "") + format.number(lag),
    oldest: ({ unfinished, oldestMs }: Group) => (unfinished > 0 ? age(oldestMs) : dash),
  };
}
