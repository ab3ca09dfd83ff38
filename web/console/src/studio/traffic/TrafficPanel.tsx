import { ActionIcon, Group, SegmentedControl, Text, Tooltip, UnstyledButton } from "@mantine/core";
import { IconChartArrowsVertical, IconDownload } from "@tabler/icons-react";
import { useState } from "react";
import type { Schema } from "../../api";
import { useFormat } from "../../i18n";
import { useDownload, useReport } from "../../reports/api";
import { Backlog, Meter, Note, percentOf } from "../../reports/parts";
import type { Choice } from "../../reports/range/days";
import { RangePicker } from "../../reports/range/RangePicker";
import { useT } from "../../reports/texts";
import { EmptyState, Loaded } from "../../ui";
import { useStudio } from "../builder/store";
import classes from "./traffic.module.css";
import { useTrafficMarks } from "./useTrafficMarks";

type Block = Schema<"BlockTraffic">;

const ranks = ["dropped", "entered"] as const;

export function TrafficPanel() {
  const t = useT();
  const flow = useStudio((studio) => studio.name);
  const [choice, setChoice] = useState<Choice>({});
  const [rank, setRank] = useState<(typeof ranks)[number]>("dropped");
  const [current, setCurrent] = useState<string>();
  const reveal = useStudio((studio) => studio.reveal);
  const query = useReport("traffic", choice, { flow });
  const download = useDownload(choice);
  useTrafficMarks(query.data, current);

  const blocks = query.data?.blocks.toSorted((a, b) => b[rank] - a[rank]) ?? [];
  const show = (block: string) => {
    setCurrent(block);
    reveal(block);
  };
  return (
    <div className={classes.pane}>
      <div className={classes.controls}>
        <Group justify="space-between" wrap="nowrap">
          <RangePicker choice={choice} onChange={(changes) => setChoice({ ...choice, ...changes })} />
          <Tooltip label={t("download")}>
            <ActionIcon
              variant="default"
              size="lg"
              aria-label={t("download")}
              disabled={blocks.length === 0}
              loading={download.isPending}
              onClick={() => download.mutate({ name: "traffic", filters: { flow } })}
            >
              <IconDownload size={16} aria-hidden />
            </ActionIcon>
          </Tooltip>
        </Group>
        <Backlog rows={query.data?.backlog} />
        {blocks.length > 0 && (
          <SegmentedControl
            size="xs"
            aria-label={t("pane.rank")}
            data={ranks.map((value) => ({ value, label: t(`pane.ranks.${value}`) }))}
            value={rank}
            onChange={setRank}
          />
        )}
      </div>
      <Loaded query={query}>
        {() =>
          blocks[0] ? (
            <div className={classes.scroll} aria-busy={query.isPlaceholderData}>
              <ol aria-label={t(`pane.ranks.${rank}`)}>
                {blocks.map((block) => (
                  <li key={block.block}>
                    <Row traffic={block} current={block.block === current} onClick={() => show(block.block)} />
                    <Meter
                      part={block[rank]}
                      whole={blocks[0]?.[rank] ?? 0}
                      color={rank === "dropped" ? "var(--bad)" : undefined}
                    />
                  </li>
                ))}
              </ol>
              <Note>{t("traffic.note")}</Note>
            </div>
          ) : (
            <EmptyState
              icon={IconChartArrowsVertical}
              title={t("traffic.empty")}
              description={t("traffic.emptyHint")}
            />
          )
        }
      </Loaded>
    </div>
  );
}

function Row({ traffic, current, onClick }: { traffic: Block; current: boolean; onClick(): void }) {
  const t = useT();
  const format = useFormat();
  const { block: name, entered, dropped, waiting, failed } = traffic;
  const block = useStudio(({ definition: { blocks } }) => (Object.hasOwn(blocks, name) ? blocks[name] : undefined));
  const details = [
    t("pane.visits", { count: entered, n: format.number(entered) }),
    waiting > 0 && t("pane.waiting", { n: format.number(waiting) }),
    failed > 0 && t("pane.errors", { count: failed, n: format.number(failed) }),
    !block && t("pane.gone"),
  ];
  return (
    <UnstyledButton className={classes.row} aria-current={current} disabled={!block} onClick={onClick}>
      <span>
        <Text span display="block" fw={560} truncate>
          {block?.title || traffic.title || name}
        </Text>{" "}
        <Text span fz="xs" c="dimmed">
          {details.filter(Boolean).join(" · ")}
        </Text>
      </span>{" "}
      {dropped > 0 && (
        <span className={`${classes.dropped} tabular`}>
          <Text span display="block" fw={560} c="var(--bad)">
            {format.number(dropped)}
          </Text>{" "}
          <Text span fz="xs" c="dimmed">
            {t("pane.left", { share: percentOf(format, dropped, entered) })}
          </Text>
        </span>
      )}
    </UnstyledButton>
  );
}
