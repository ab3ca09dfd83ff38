import { useFormat } from "../../i18n";
import { Figure, Figures } from "../../kit/Figures";
import { Panel } from "../../ui";
import { useAddress } from "../address";
import { useReport } from "../api";
import { Chart } from "../Chart";
import { colorAt } from "../colors";
import { FigureTable, Note } from "../parts";
import { Report } from "../Report";
import { useT } from "../texts";

const usual = ["marketing", "utility", "authentication", "service"] as const;

export function Billing() {
  const t = useT();
  const format = useFormat();
  const query = useReport("billing", useAddress().choice);
  const nameOf = (category: string) => {
    const known = usual.find((name) => name === category);
    return known ? t(`billing.categories.${known}`) : category;
  };
  return (
    <Report section="billing" query={query} files={[{ name: "billing" }]} isEmpty={({ items }) => !items.length}>
      {(report) => {
        // The usual ones keep their colours from one range to another.
        const layers = [...new Set([...usual, ...report.items.map(({ category }) => category)])]
          .map((category, i) => {
            const parts = report.items.filter((item) => item.category === category).map(({ billed }) => billed.counts);
            const values = report.periods.map((_, period) => sum(parts.map((counts) => counts[period] ?? 0)));
            return { name: nameOf(category), color: colorAt(i), values };
          })
          .filter(({ values }) => values.some(Boolean));
        return (
          <>
            <Figures>
              <Figure label={t("billing.billed")} value={format.number(report.billed.total)} />
              {layers.map(({ name, values }) => (
                <Figure key={name} label={name} value={format.number(sum(values))} />
              ))}
              <Figure label={t("billing.free")} value={format.number(report.free.total)} />
            </Figures>
            {layers.length > 0 && (
              <Panel title={t(`range.by.${report.step}`)} description={t("billing.onlyBilled")}>
                <Chart label={t("billing.title")} coverage={report} layers={layers} />
              </Panel>
            )}
            <Panel flush title={t("billing.byCategory")}>
              <FigureTable
                rows={report.items}
                keyOf={({ channel, category }) => `${channel} ${category}`}
                columns={[
                  { title: t("billing.category"), cell: ({ category }) => nameOf(category) },
                  { title: t("channel"), cell: ({ channel }) => channel },
                  { title: t("billing.billed"), cell: ({ billed }) => billed.total },
                  { title: t("billing.free"), cell: ({ free }) => free.total },
                ]}
              />
            </Panel>
            <Note>{t("billing.note")}</Note>
          </>
        );
      }}
    </Report>
  );
}

function sum(counts: number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}
