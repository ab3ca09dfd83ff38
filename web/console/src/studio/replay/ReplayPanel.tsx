import { Alert, Button, Loader, NativeSelect, Text, Title } from "@mantine/core";
import { IconCircleCheck, IconMessageOff, IconRefresh } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useFormat } from "../../i18n";
import { EmptyState, Loaded } from "../../ui";
import { type Badge, useStudio, useStudioStore } from "../builder/store";
import { courseOf, useCourse } from "../trial/course";
import { once, type Report, replay } from "./api";
import css from "./replay.module.css";
import { SpotView } from "./SpotView";
import { useT } from "./texts";

const limits = [100, 1000, 5000];

/** Shows which of the latest real conversations would go differently with the definition on the screen. */
export function ReplayPanel() {
  const t = useT();
  const format = useFormat();
  const studio = useStudioStore();
  const name = useStudio(({ name }) => name);
  const [limit, setLimit] = useState(1000);
  const run = useQuery({
    ...once,
    queryKey: ["replays", name, limit],
    async queryFn({ signal }) {
      const { definition } = studio.getState();
      return { course: courseOf(definition), report: await replay(name, definition, limit, signal) };
    },
  });
  // What an earlier run found must not pass for the answer of one that failed.
  const data = run.isError ? undefined : run.data;
  const stale = useCourse() !== data?.course;
  useReplayMarks(data?.report);
  const waiting = (
    <div className={css.waiting} role="status">
      <Loader size="sm" /> {t("running")}
    </div>
  );

  return (
    <>
      <div className={css.toolbar}>
        <NativeSelect
          size="xs"
          flex={1}
          aria-label={t("limit")}
          data={limits.map((n) => ({ value: String(n), label: t("latest", { n: format.number(n) }) }))}
          value={limit}
          onChange={(event) => setLimit(Number(event.target.value))}
        />
        <Button
          size="xs"
          variant={data && stale ? "light" : "default"}
          leftSection={<IconRefresh size={14} />}
          loading={run.isFetching}
          onClick={() => run.refetch()}
        >
          {t("again")}
        </Button>
      </div>
      {data && stale && (
        <Alert color="yellow" radius={0} py={6} flex="none">
          {t("stale")}
        </Alert>
      )}
      <div className={css.scroller}>
        <Loaded query={{ ...run, data }} skeleton={waiting}>
          {({ report }) => <Findings report={report} />}
        </Loaded>
      </div>
    </>
  );
}

function Findings({ report }: { report: Report }) {
  const t = useT();
  const format = useFormat();
  if (report.replayed === 0) return <EmptyState icon={IconMessageOff} title={t("none")} description={t("noneHint")} />;
  return (
    <>
      <dl className={css.counts}>
        {(["different", "same", "unknown"] as const).map((verdict) => (
          <div key={verdict} data-verdict={report[verdict] > 0 ? verdict : undefined}>
            <dt>{t(`counts.${verdict}`)}</dt>
            <dd className="tabular">{format.number(report[verdict])}</dd>
          </div>
        ))}
      </dl>
      {report.same === report.replayed && (
        <div>
          <EmptyState icon={IconCircleCheck} title={t("allSame")} description={t("allSameHint")} />
        </div>
      )}
      {(["differences", "unknowns"] as const).map(
        (part) =>
          report[part].length > 0 && (
            <section key={part} className={css.part} aria-label={t(`${part}.title`)}>
              <Title order={3} fz="sm">
                {t(`${part}.title`)}
              </Title>
              <Text size="xs" c="dimmed">
                {t(`${part}.hint`)}
              </Text>
              {report[part].map((spot, index) => (
                <SpotView
                  key={[spot.flow, spot.block, spot.reason, spot.tool].join("/")}
                  spot={spot}
                  opened={part === "differences" && index === 0}
                />
              ))}
            </section>
          ),
      )}
    </>
  );
}

function useReplayMarks(report?: Report): void {
  const t = useT();
  const name = useStudio(({ name }) => name);
  const mark = useStudio(({ mark }) => mark);
  useEffect(() => {
    const badges = new Map<string, Badge[]>();
    for (const { flow, block, reason, tool = "", conversations } of [
      ...(report?.differences ?? []),
      ...(report?.unknowns ?? []),
    ]) {
      const count = conversations.length;
      const badge: Badge = reason
        ? { text: t("badges.unknown", { count }), hint: t(`reasons.${reason}`, { tool }), tone: "warn" }
        : { text: t("badges.different", { count }), hint: t("differences.title"), tone: "bad" };
      if (block && flow === name) badges.set(block, [...(badges.get(block) ?? []), badge]);
    }
    mark({ badges: Object.fromEntries(badges) });
    return () => mark({});
  }, [report, name, mark, t]);
}
