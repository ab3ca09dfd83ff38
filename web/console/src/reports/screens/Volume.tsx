import { SegmentedControl } from "@mantine/core";
import { useFormat } from "../../i18n";
import { Figure, Figures } from "../../kit/Figures";
import { Panel } from "../../ui";
import { useAddress } from "../address";
import { useReport } from "../api";
import { Chart } from "../Chart";
import { colorAt } from "../colors";
import { ChannelName, FigureTable, Note, Share } from "../parts";
import { Report } from "../Report";
import { useT } from "../texts";

const measures = ["conversations", "in", "out"] as const;

export function Volume() {
  const t = useT();
  const format = useFormat();
  const address = useAddress();
  const shown = address.oneOf("show", measures);
  const query = useReport("volume", address.choice);
  return (
    <Report section="volume" query={query} files={[{ name: "volume" }]} isEmpty={({ channels }) => !channels.length}>
      {(report) => (
        <>
          <Figures>
            {measures.map((measure) => (
              <Figure key={measure} label={t(`volume.${measure}`)} value={format.number(report[measure].total)} />
            ))}
          </Figures>
          <Panel
            title={t(`range.by.${report.step}`)}
            actions={
              <SegmentedControl
                size="xs"
                aria-label={t("show")}
                data={measures.map((value) => ({ value, label: t(`volume.short.${value}`) }))}
                value={shown}
                onChange={(show) => address.set({ show })}
              />
            }
          >
            <Chart
              label={t(`volume.${shown}`)}
              coverage={report}
              layers={report.channels.map((row, i) => ({
                name: row.channel,
                color: colorAt(i),
                values: row[shown].counts,
              }))}
            />
          </Panel>
          <Panel flush title={t("byChannel")}>
            <FigureTable
              rows={report.channels}
              keyOf={(row) => row.channel}
              columns={[
                { title: t("channel"), cell: (row) => <ChannelName {...row} /> },
                ...measures.map((measure) => ({
                  title: t(`volume.short.${measure}`),
                  cell: (row: (typeof report.channels)[number]) => (
                    <Share part={row[measure].total} whole={report[measure].total} />
                  ),
                })),
              ]}
            />
          </Panel>
          <Note>{t("conversation")}</Note>
        </>
      )}
    </Report>
  );
}
