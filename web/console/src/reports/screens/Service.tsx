import { SegmentedControl, Select } from "@mantine/core";
import { Fragment } from "react";
import { type Schema, useDesk } from "../../api";
import { useVocabulary } from "../../contacts/api";
import { useFormat } from "../../i18n";
import { Figure, Figures } from "../../kit/Figures";
import { Panel } from "../../ui";
import { useAddress } from "../address";
import { useReport } from "../api";
import { Chart } from "../Chart";
import { colorAt } from "../colors";
import { FigureTable, Meter, Note, Share } from "../parts";
import { Report } from "../Report";
import classes from "../reports.module.css";
import { useT } from "../texts";
import { type Statistic, statistics, times, timeTicks, useWording } from "./times";

type Figured = { report: Schema<"ServiceReport">; statistic: Statistic };

const groupings = ["queue", "attendant", "tag"] as const;
const fieldPrefix = "field:";

export function Service() {
  const t = useT();
  const address = useAddress();
  const queues = useDesk().data?.queues ?? [];
  const [queue, field] = [address.get("queue"), address.get("field")];
  const filters = { by: field ? "field" : address.oneOf("by", groupings), field, queue };
  const statistic = address.oneOf("statistic", statistics);
  const query = useReport("service", address.choice, filters);
  const queueTitles = new Map([
    ...(queue ? [[queue, queue] as const] : []),
    ...queues.map(({ name, title }) => [name, title || name] as const),
  ]);
  return (
    <Report
      section="service"
      query={query}
      files={[
        { name: "tickets", filters: { field, queue }, label: t("service.downloadTickets") },
        { name: "service", filters, label: t("service.downloadGroups") },
      ]}
      isEmpty={({ total }) => !total.tickets}
      filters={
        <>
          <Select
            w={170}
            aria-label={t("service.groupings.queue")}
            placeholder={t("service.allQueues")}
            clearable
            clearButtonProps={{ "aria-label": t("service.allQueues") }}
            data={[...queueTitles].filter(([name]) => name).map(([value, label]) => ({ value, label }))}
            value={queue ?? null}
            onChange={(queue) => address.set({ queue })}
          />
          <SegmentedControl
            aria-label={t("service.statistic")}
            data={statistics.map((value) => ({ value, label: t(`service.statistics.${value}`) }))}
            value={statistic}
            onChange={(statistic) => address.set({ statistic })}
          />
        </>
      }
    >
      {(report) => (
        <>
          <Headline report={report} statistic={statistic} />
          <Trend report={report} statistic={statistic} />
          <Groups report={report} statistic={statistic} />
          <Marks {...report.total.satisfaction} />
          <Note>{t("service.note")}</Note>
        </>
      )}
    </Report>
  );
}

function Headline({ report: { total }, statistic }: Figured) {
  const t = useT();
  const format = useFormat();
  const wording = useWording();
  return (
    <Figures>
      <Figure label={t("service.tickets")} value={format.number(total.tickets)}>
        <Note>{t("service.late", { tickets: format.number(total.breached) })}</Note>
      </Figure>
      {times.map((time) => (
        <Figure key={time} label={t(`service.${time}`)} value={wording.time(total[time], statistic)}>
          <Note>{t(`service.meanings.${time}`)}</Note>
        </Figure>
      ))}
      <Figure label={t("service.satisfaction")} value={wording.rating(total.satisfaction)}>
        <Note>
          {t("service.ratings", { count: total.satisfaction.count, ratings: format.number(total.satisfaction.count) })}
        </Note>
      </Figure>
    </Figures>
  );
}

function Trend({ report, statistic }: Figured) {
  const t = useT();
  const address = useAddress();
  const wording = useWording();
  const measures = ["tickets", ...times, "satisfaction"] as const;
  const shown = address.oneOf("show", measures);
  const values = report.byPeriod.map((period) => {
    if (shown === "tickets") return period.tickets;
    if (!period[shown].count) return null;
    return shown === "satisfaction" ? period[shown].mean : period[shown][statistic];
  });
  const scale =
    shown === "satisfaction"
      ? { written: wording.stars, ticks: [0, 1, 2, 3, 4, 5] }
      : shown !== "tickets" && { written: wording.seconds, ticks: timeTicks(Math.max(...values.map(Number))) };
  const name = t(`service.${shown}`);
  return (
    <Panel
      title={t(`range.by.${report.step}`)}
      actions={
        <Select
          size="xs"
          aria-label={t("show")}
          allowDeselect={false}
          data={measures.map((value) => ({ value, label: t(`service.${value}`) }))}
          value={shown}
          onChange={(show) => address.set({ show })}
        />
      }
    >
      <Chart label={name} coverage={report} layers={[{ name, color: colorAt(0), values }]} {...scale} />
    </Panel>
  );
}

function Groups({ report, statistic }: Figured) {
  const t = useT();
  const address = useAddress();
  const wording = useWording();
  const [by, field] = [address.oneOf("by", groupings), address.get("field")];
  const fields = [...new Set([...useVocabulary().fields, ...(field ? [field] : [])])];
  return (
    <Panel
      flush
      title={t("service.compare")}
      actions={
        <Select
          size="xs"
          aria-label={t("service.groupBy")}
          allowDeselect={false}
          data={[
            ...groupings.map((value) => ({ value, label: t(`service.groupings.${value}`) })),
            { group: t("service.fields"), items: fields.map((label) => ({ value: fieldPrefix + label, label })) },
          ]}
          value={field ? fieldPrefix + field : by}
          onChange={(value) =>
            address.set(
              value?.startsWith(fieldPrefix)
                ? { by: null, field: value.slice(fieldPrefix.length) }
                : { by: value, field: null },
            )
          }
        />
      }
    >
      <FigureTable
        rows={report.groups}
        keyOf={({ key }) => key}
        omitted={report.omitted}
        columns={[
          {
            title: field ?? t(`service.groupings.${by}`),
            cell: ({ name }) => name || <i>{t(`service.none.${field ? "field" : by}`)}</i>,
          },
          { title: t("service.tickets"), cell: ({ tickets }) => tickets },
          ...times.map((time) => ({
            title: t(`service.${time}`),
            cell: (group: Schema<"ServiceGroup">) => wording.time(group[time], statistic),
          })),
          { title: t("service.breached"), cell: ({ breached, tickets }) => <Share part={breached} whole={tickets} /> },
          { title: t("service.satisfaction"), cell: ({ satisfaction }) => wording.rating(satisfaction) },
        ]}
      />
    </Panel>
  );
}

function Marks({ count, marks }: Schema<"Satisfaction">) {
  const t = useT();
  if (!count) return null;
  return (
    <Panel title={t("service.marks")}>
      <div className={`${classes.marks} tabular`}>
        {[5, 4, 3, 2, 1].map((mark) => (
          <Fragment key={mark}>
            <span>{mark} ★</span>
            <Meter
              part={marks[mark - 1] ?? 0}
              whole={count}
              color={`var(--${mark > 3 ? "good" : mark < 3 ? "bad" : "warn"})`}
            />
            <span>
              <Share part={marks[mark - 1] ?? 0} whole={count} />
            </span>
          </Fragment>
        ))}
      </div>
    </Panel>
  );
}
