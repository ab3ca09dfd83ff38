import { Text } from "@mantine/core";
import type { Schema } from "../../api";
import { useFormat } from "../../i18n";
import { Figure, Figures } from "../../kit/Figures";
import { Panel } from "../../ui";
import { useAddress } from "../address";
import { useReport } from "../api";
import { Chart } from "../Chart";
import { resolverColors } from "../colors";
import { ChannelName, FigureTable, Meter, Note, percentOf, Share } from "../parts";
import { Report } from "../Report";
import { useT } from "../texts";

type Row = Schema<"ChannelResolvers">;

const resolvers = ["flow", "agent", "people"] as const;
const allOf = ({ flow, agent, people }: Omit<Row, "channel">) => flow.total + agent.total + people.total;

export function Resolution() {
  const t = useT();
  const format = useFormat();
  const query = useReport("resolution", useAddress().choice);
  return (
    <Report section="resolution" query={query} files={[{ name: "resolution" }]} isEmpty={(report) => !allOf(report)}>
      {(report) => (
        <>
          <Figures>
            {resolvers.map((by) => (
              <Figure key={by} label={t(`resolution.${by}`)} value={percentOf(format, report[by].total, allOf(report))}>
                <Meter part={report[by].total} whole={allOf(report)} color={resolverColors[by]} />
                <Text fz={13} mt={8}>
                  {t("resolution.of", { part: format.number(report[by].total), whole: format.number(allOf(report)) })}
                </Text>
                <Note>{t(`resolution.meanings.${by}`)}</Note>
              </Figure>
            ))}
          </Figures>
          <Panel title={t(`range.by.${report.step}`)}>
            <Chart
              label={t("resolution.title")}
              coverage={report}
              layers={resolvers.map((by) => ({
                name: t(`resolution.${by}`),
                color: resolverColors[by],
                values: report[by].counts,
              }))}
            />
          </Panel>
          <Panel flush title={t("byChannel")}>
            <FigureTable
              rows={report.channels}
              keyOf={(row) => row.channel}
              columns={[
                { title: t("channel"), cell: (row) => <ChannelName {...row} /> },
                ...resolvers.map((by) => ({
                  title: t(`resolution.${by}`),
                  cell: (row: Row) => <Share part={row[by].total} whole={allOf(row)} />,
                })),
              ]}
            />
          </Panel>
          <Note>
            {t("conversation")} {t("resolution.note")}
          </Note>
        </>
      )}
    </Report>
  );
}
