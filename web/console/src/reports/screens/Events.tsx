import { Anchor, Select } from "@mantine/core";
import type { Schema } from "../../api";
import { useFormat } from "../../i18n";
import { Loaded, Panel } from "../../ui";
import { useAddress } from "../address";
import { useReport } from "../api";
import { Chart, type Layer } from "../Chart";
import { colorAt, maxSeries, restColor } from "../colors";
import { FigureTable, Meter, Share, Swatch } from "../parts";
import { Report } from "../Report";
import classes from "../reports.module.css";
import { useT } from "../texts";

export function Events() {
  const t = useT();
  const format = useFormat();
  const address = useAddress();
  const query = useReport("events", address.choice);
  const name = address.get("event") ?? query.data?.items[0]?.name;
  const property = address.get("property");
  const show = (event: string | null) => address.set({ event, property: null });
  return (
    <Report
      section="events"
      query={query}
      files={[
        { name: "event", filters: { name, property }, label: t("events.downloadOne") },
        { name: "events", label: t("events.downloadAll") },
      ]}
      isEmpty={({ items }) => !items.length}
      filters={
        name && (
          <Select
            aria-label={t("events.event")}
            searchable
            allowDeselect={false}
            data={[...new Set([...(query.data?.items.map((item) => item.name) ?? []), name])]}
            value={name}
            onChange={show}
          />
        )
      }
    >
      {({ items, omitted }) => (
        <>
          {name && <OneEvent name={name} property={property} />}
          <Panel flush title={t("events.all")}>
            <FigureTable
              rows={items}
              keyOf={(item) => item.name}
              omitted={omitted}
              columns={[
                {
                  title: t("events.event"),
                  cell: (item) => (
                    <Anchor
                      component="button"
                      inherit
                      ta="start"
                      fw={item.name === name ? 620 : undefined}
                      aria-current={item.name === name}
                      onClick={() => show(item.name)}
                    >
                      {item.name}
                    </Anchor>
                  ),
                },
                {
                  title: t("events.times"),
                  cell: ({ count }) => (
                    <>
                      {format.number(count)}
                      <Meter part={count} whole={items[0]?.count ?? 0} />
                    </>
                  ),
                },
              ]}
            />
          </Panel>
        </>
      )}
    </Report>
  );
}

function OneEvent({ name, property }: { name: string; property?: string }) {
  const t = useT();
  const format = useFormat();
  const address = useAddress();
  const query = useReport("event", address.choice, { name, property });
  const { data } = query;
  const properties = [...new Set([...(data?.properties ?? []), ...(property ? [property] : [])])];
  const nameOf = (value: string) => value || t("events.noValue");

  function layersOf({ counts, values }: Schema<"EventReport">): Layer[] {
    const layers = values
      .slice(0, maxSeries)
      .map((row, i) => ({ name: nameOf(row.value), color: colorAt(i), values: row.counts }));
    const rest = counts.map((all, period) => layers.reduce((left, layer) => left - (layer.values[period] ?? 0), all));
    if (layers.length === 0) return [{ name, color: colorAt(0), values: counts }];
    return rest.some(Boolean) ? [...layers, { name: t("events.others"), color: restColor, values: rest }] : layers;
  }

  return (
    <div className={classes.body} aria-busy={query.isPlaceholderData}>
      <Panel
        title={name}
        description={data && t("events.recorded", { count: data.total, times: format.number(data.total) })}
        actions={
          properties.length > 0 && (
            <Select
              size="xs"
              aria-label={t("events.splitBy")}
              placeholder={t("events.splitBy")}
              clearable
              clearButtonProps={{ "aria-label": t("events.unsplit") }}
              data={properties}
              value={property ?? null}
              onChange={(property) => address.set({ event: name, property })}
            />
          )
        }
      >
        <Loaded query={query}>{(report) => <Chart label={name} coverage={report} layers={layersOf(report)} />}</Loaded>
      </Panel>
      {data && property && data.values.length > 0 && (
        <Panel flush title={t("events.by", { property })}>
          <FigureTable
            rows={data.values}
            keyOf={({ value }) => value}
            omitted={data.omitted}
            columns={[
              {
                title: t("events.value"),
                cell: (row) => <Swatch color={colorAt(data.values.indexOf(row))}>{nameOf(row.value)}</Swatch>,
              },
              { title: t("events.times"), cell: ({ total }) => <Share part={total} whole={data.total} /> },
            ]}
          />
        </Panel>
      )}
    </div>
  );
}
