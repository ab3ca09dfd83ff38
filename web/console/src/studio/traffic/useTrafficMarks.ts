import { useEffect } from "react";
import type { Schema } from "../../api";
import { useFormat } from "../../i18n";
import { percentOf } from "../../reports/parts";
import { useT } from "../../reports/texts";
import { type Badge, useStudio } from "../builder/store";

/** From this share of its visits, a block's drop-off is shown as bad. */
const alarming = 0.25;

/** Draws a report on the canvas, for as long as the pane is open. */
export function useTrafficMarks(report: Schema<"TrafficReport"> | undefined, current: string | undefined) {
  const t = useT();
  const format = useFormat();
  const mark = useStudio((studio) => studio.mark);
  useEffect(() => {
    const badgesOf = ({ entered, dropped, failed }: Schema<"BlockTraffic">) => {
      const badges: Badge[] = [
        { text: t("pane.visits", { count: entered, n: format.number(entered) }), hint: t("pane.visitsHint") },
      ];
      if (dropped > 0) {
        badges.push({
          text: t("pane.left", { share: percentOf(format, dropped, entered) }),
          hint: t("pane.leftHint", { n: format.number(dropped) }),
          tone: dropped >= entered * alarming ? "bad" : "warn",
        });
      }
      if (failed > 0) badges.push({ text: t("pane.errors", { count: failed, n: format.number(failed) }), tone: "bad" });
      return badges;
    };
    const traffic = new Map<string, Record<string, number>>();
    for (const { from, to, count } of report?.arrows ?? []) traffic.set(from, { ...traffic.get(from), [to]: count });
    mark({
      current,
      badges: Object.fromEntries(report?.blocks.map((block) => [block.block, badgesOf(block)]) ?? []),
      traffic: Object.fromEntries(traffic),
    });
    return () => mark({});
  }, [report, current, mark, t, format]);
}
