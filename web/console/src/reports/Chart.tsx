import { Group, Paper, Text } from "@mantine/core";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { useFormat, useLanguage } from "../i18n";
import type { Coverage } from "./api";
import { Swatch } from "./parts";
import classes from "./reports.module.css";
import { useT } from "./texts";

export interface Layer {
  name: string;
  color: string;
  /** One for each period, or null where there was nothing to measure. */
  values: (number | null)[];
}

interface Props {
  label: string;
  coverage: Coverage;
  layers: Layer[];
  /** By default the values are counts. */
  written?(value: number): string;
  ticks?: number[];
}

const axis = { axisLine: false, tickLine: false, tick: { fill: "var(--muted)", fontSize: 12 } };

function usePeriodNames({ periods, step }: Coverage) {
  const t = useT();
  const format = useFormat();
  const language = useLanguage();
  const short = (place: number) => {
    const period = periods[place] ?? "";
    if (step === "hour") return period.slice(11, 16);
    if (step !== "month") return format.dayOfYear(period);
    return new Date(period).toLocaleDateString(language, { month: "short", year: "numeric", timeZone: "UTC" });
  };
  const long = (place: number) => {
    if (step === "hour") return `${format.dayOfYear(periods[place]?.slice(0, 10) ?? "")}, ${short(place)}`;
    return step === "week" ? t("range.weekOf", { day: short(place) }) : short(place);
  };
  return { short, long };
}

/** A bar for each period, with its layers stacked. */
export function Chart({ label, coverage, layers, written, ticks }: Props) {
  const format = useFormat();
  const names = usePeriodNames(coverage);
  const write = written ?? ((value: number) => format.number(value));
  const rows = coverage.periods.map((_, place) => ({ place, values: layers.map(({ values }) => values[place]) }));
  const tip = (row?: (typeof rows)[number]) =>
    row && (
      <Paper withBorder shadow="md" px="sm" py={6} maw={280}>
        <Text fz="xs" c="dimmed">
          {names.long(row.place)}
        </Text>
        {layers.map(({ name, color }, i) => (
          <Group key={color + name} justify="space-between" gap="md" wrap="nowrap" fz={13}>
            <Swatch color={color}>{name}</Swatch>
            <b className="tabular">{row.values[i] == null ? "–" : write(row.values[i])}</b>
          </Group>
        ))}
      </Paper>
    );
  return (
    <>
      <BarChart responsive width="100%" height={240} data={rows} aria-label={label} margin={{ top: 8, right: 4 }}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis dataKey="place" tickFormatter={names.short} minTickGap={28} {...axis} />
        <YAxis
          width="auto"
          allowDecimals={false}
          ticks={ticks}
          domain={[0, ticks?.at(-1) ?? "auto"]}
          tickFormatter={(value) => write(value).replaceAll(" ", "\u00a0")}
          {...axis}
        />
        <Tooltip
          isAnimationActive={false}
          filterNull={false}
          cursor={{ fill: "var(--hover)", stroke: "none" }}
          content={({ label }) => tip(rows[Number(label)])}
        />
        {layers.map(({ name, color }, i) => (
          <Bar
            key={color + name}
            dataKey={`values.${i}`}
            stackId="all"
            fill={color}
            maxBarSize={36}
            isAnimationActive={false}
          />
        ))}
      </BarChart>
      {layers.length > 1 && (
        <div className={classes.legend}>
          {layers.map(({ name, color }) => (
            <Swatch key={color + name} color={color}>
              {name}
            </Swatch>
          ))}
        </div>
      )}
    </>
  );
}
