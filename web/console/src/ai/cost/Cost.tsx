import { Anchor, Progress, SegmentedControl, Skeleton, Table, Text } from "@mantine/core";
import { IconChartBar } from "@tabler/icons-react";
import { lazy, Suspense, useState } from "react";
import { Link } from "react-router";
import { useFormat, useNow } from "../../i18n";
import { Figure, Figures } from "../../kit/Figures";
import { Screen } from "../../kit/Screen";
import { EmptyState, Loaded, Panel } from "../../ui";
import classes from "../ai.module.css";
import { useCapabilities, useIsAdmin, useSpending } from "../api";
import { listPath } from "../sections";
import { useT } from "../texts";
import { lastDays, type Spending, type Sum, sum, sumsBy } from "./sums";

const Chart = lazy(() => import("./Chart"));
const chartHeight = 220;

export function Cost() {
  const t = useT();
  const [span, setSpan] = useState("30");
  const days = lastDays(Number(span), useNow(60_000));
  const spending = useSpending({ from: days[0], to: days.at(-1) });
  const spans = ["7", "30", "90"].map((value) => ({ value, label: t("cost.days", { days: value }) }));
  return (
    <Screen
      title={t("cost.title")}
      description={t("cost.about")}
      actions={<SegmentedControl aria-label={t("cost.period")} data={spans} value={span} onChange={setSpan} />}
    >
      <Loaded query={spending}>{(rows) => <Report rows={rows} days={days} />}</Loaded>
    </Screen>
  );
}

function useAmount() {
  const format = useFormat();
  return ({ dollars, estimated }: Sum) => `${estimated ? "≈ " : ""}${format.dollars(dollars)}`;
}

function Report({ rows, days }: { rows: Spending[]; days: string[] }) {
  const t = useT();
  const format = useFormat();
  const amount = useAmount();
  const admin = useIsAdmin();
  const daily = days.map((day) =>
    sum(
      day,
      rows.filter((row) => row.day === day),
    ),
  );
  const total = sum("", rows);
  const spender = ({ agent, purpose }: Spending) => (purpose === "turn" ? agent : t(`cost.purposes.${purpose}`));
  return (
    <>
      <Figures>
        <Today spent={daily.at(-1) ?? total} />
        <Figure label={t("cost.total", { days: days.length })} value={amount(total)} />
        <Figure label={t("cost.calls")} value={format.number(total.calls)} />
      </Figures>
      {rows.length === 0 ? (
        <Panel flush>
          <EmptyState icon={IconChartBar} title={t("cost.empty")} description={t("cost.emptyHint")} />
        </Panel>
      ) : (
        <>
          {total.estimated && (
            <Text fz={13} c="dimmed" mt={-8}>
              {t("cost.estimated")}{" "}
              {admin && (
                <Anchor component={Link} to={listPath("prices")} inherit>
                  {t("cost.setPrices")}
                </Anchor>
              )}
            </Text>
          )}
          <Panel title={t("cost.byDay")}>
            <Suspense fallback={<Skeleton height={chartHeight} />}>
              <Chart days={daily} height={chartHeight} amount={amount} />
            </Suspense>
          </Panel>
          <Breakdown title={t("cost.byAgent")} column={t("cost.spender")} sums={sumsBy(rows, spender)} />
          <Breakdown
            title={t("cost.byModel")}
            column={t("agents.model")}
            sums={sumsBy(rows, ({ model, provider }) => (provider ? `${model} (${provider})` : model))}
          />
        </>
      )}
    </>
  );
}

function Today({ spent }: { spent: Sum }) {
  const t = useT();
  const format = useFormat();
  const amount = useAmount();
  const limit = useCapabilities().data?.dailyLimit;
  const share = limit ? spent.dollars / limit : 0;
  return (
    <Figure label={t("cost.today")} value={amount(spent)} bad={share >= 1}>
      {limit ? (
        <>
          <Progress
            my={6}
            size="sm"
            value={share * 100}
            color={share >= 1 ? "red" : share >= 0.8 ? "yellow" : "brand"}
            aria-label={t("cost.share")}
          />
          <Text fz="xs" c="dimmed">
            {t(share >= 1 ? "cost.reached" : "cost.limit", { limit: format.dollars(limit) })}
          </Text>
        </>
      ) : null}
    </Figure>
  );
}

function Breakdown({ title, column, sums }: { title: string; column: string; sums: Sum[] }) {
  const t = useT();
  const format = useFormat();
  const amount = useAmount();
  return (
    <Panel flush title={title}>
      <Table className={classes.figures} layout="fixed">
        <Table.Thead>
          <Table.Tr>
            <Table.Th w="38%">{column}</Table.Th>
            <Table.Th>{t("cost.callsShort")}</Table.Th>
            <Table.Th visibleFrom="sm">{t("cost.tokens")}</Table.Th>
            <Table.Th w={130}>{t("cost.amount")}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {sums.map((row) => (
            <Table.Tr key={row.name}>
              <Table.Td className={classes.written}>{row.name}</Table.Td>
              <Table.Td>{format.number(row.calls)}</Table.Td>
              <Table.Td visibleFrom="sm">{format.number(row.tokens)}</Table.Td>
              <Table.Td fw={560}>{amount(row)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
