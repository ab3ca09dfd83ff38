import { Paper, Text } from "@mantine/core";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { useFormat } from "../../i18n";
import { useT } from "../texts";
import type { Sum } from "./sums";

const axis = { axisLine: false, tickLine: false, tick: { fill: "var(--muted)", fontSize: 12 } };

/** A file of its own, so that Recharts is loaded only with it. */
export default function Chart({ days, height, amount }: { days: Sum[]; height: number; amount(sum: Sum): string }) {
  const t = useT();
  const format = useFormat();
  const tip = (day?: Sum) =>
    day && (
      <Paper withBorder shadow="md" px="sm" py={6}>
        <Text fz="xs" c="dimmed">
          {format.dayOfYear(day.name)}
        </Text>
        <Text fw={600}>{amount(day)}</Text>
      </Paper>
    );
  return (
    <BarChart
      responsive
      width="100%"
      height={height}
      data={days}
      aria-label={t("cost.byDay")}
      margin={{ top: 8, right: 4 }}
    >
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis dataKey="name" tickFormatter={format.dayOfYear} minTickGap={28} {...axis} />
      <YAxis width="auto" tickFormatter={(dollars) => format.dollars(dollars, 6)} {...axis} />
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: "var(--hover)", stroke: "none" }}
        content={({ label }) => tip(days.find(({ name }) => name === label))}
      />
      <Bar dataKey="dollars" fill="var(--accent)" radius={[3, 3, 0, 0]} maxBarSize={36} isAnimationActive={false} />
    </BarChart>
  );
}
