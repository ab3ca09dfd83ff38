import { Alert, Button, Group, Progress, SegmentedControl, Select, Stack, Text } from "@mantine/core";
import { IconUsers } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, ok } from "../../api";
import { useFormat } from "../../i18n";
import { ConfirmButton } from "../../kit/ConfirmButton";
import { allPages } from "../../kit/pages";
import { type ListFile, type ListReport, ListUpload, sendList } from "../../lists";
import { Loaded, notifyDone, Panel, RowsSkeleton } from "../../ui";
import { type Campaign, keep, pathOf, refresh, settingsOf } from "../api";
import { useT } from "../texts";

interface Added {
  accepted: number;
  duplicates: number;
}

/** Who gets the campaign: any number of files and segments, each person once. */
export function Audience({ campaign, onRegion }: { campaign: Campaign; onRegion(region?: string): void }) {
  const t = useT();
  const { number } = useFormat();
  const { id, funnel, columns } = campaign;
  const [adding, setAdding] = useState(false);
  const [source, setSource] = useState("file");
  async function added({ accepted, duplicates }: Added) {
    await refresh(id);
    setAdding(false);
    notifyDone(t("audience.added", { accepted: number(accepted), duplicates: number(duplicates) }));
  }
  async function importList(list: ListFile) {
    const { defaultRegion } = list.query;
    await keep(ok(api.PUT("/campaigns/{id}", { ...pathOf(id), body: { ...settingsOf(campaign), defaultRegion } })));
    onRegion(defaultRegion);
    await added(await sendList<ListReport>(`/campaigns/${id}/recipients`, list));
  }
  const open = adding || funnel.total === 0;
  return (
    <Panel title={t("audience.title")} description={t("audience.about")}>
      <Stack>
        {funnel.total > 0 && (
          <Group gap="xs">
            <IconUsers size={18} color="var(--accent)" aria-hidden />
            <Stack gap={0} flex="1 1 160px" miw={0}>
              <Text fw={560}>{t("audience.count", { count: funnel.total, shown: number(funnel.total) })}</Text>
              <Text fz="xs" c="dimmed" truncate>
                {columns.join(", ")}
              </Text>
            </Stack>
            {!adding && (
              <Button variant="default" size="xs" onClick={() => setAdding(true)}>
                {t("audience.more")}
              </Button>
            )}
            <ConfirmButton
              size="xs"
              label={t("audience.clear")}
              question={t("audience.clearQuestion")}
              consequence={t("audience.clearHint")}
              done={t("audience.cleared")}
              act={() => ok(api.DELETE("/campaigns/{id}/recipients", pathOf(id))).then(() => refresh(id))}
            />
          </Group>
        )}
        {open && (
          <SegmentedControl
            mr="auto"
            value={source}
            onChange={setSource}
            data={(["file", "segment"] as const).map((value) => ({ value, label: t(`audience.${value}`) }))}
          />
        )}
        {open && source === "file" && (
          <ListUpload importList={importList} progress={campaign.import && campaign.import.percent / 100} />
        )}
        {open && source === "segment" && <FromSegment id={id} onAdded={added} />}
        {campaign.import && (
          <Stack gap={6} role="status">
            <Text fz={13} c="dimmed" className="tabular">
              {t("audience.importing", { rows: number(campaign.import.rows) })}
            </Text>
            {!(open && source === "file") && (
              <Progress value={campaign.import.percent} aria-label={t("audience.title")} />
            )}
          </Stack>
        )}
      </Stack>
    </Panel>
  );
}

function FromSegment({ id, onAdded }: { id: string; onAdded(added: Added): unknown }) {
  const t = useT();
  const [segment, setSegment] = useState<string | null>(null);
  const segments = useQuery({
    queryKey: ["segments", "names"],
    queryFn: () => allPages((query) => ok(api.GET("/segments", { params: { query } }))),
  });
  const add = useMutation({
    mutationFn: (segment: string) => ok(api.POST("/campaigns/{id}/segment", { ...pathOf(id), body: { segment } })),
    onSuccess: onAdded,
  });
  return (
    <Loaded query={segments} skeleton={<RowsSkeleton rows={1} />}>
      {(all) =>
        all.length === 0 ? (
          <Alert color="gray">{t("audience.noSegments")}</Alert>
        ) : (
          <Group gap="xs" align="flex-end">
            <Select
              flex="1 1 200px"
              label={t("audience.segment")}
              description={t("audience.segmentHint")}
              data={all.map(({ id, name }) => ({ value: id, label: name }))}
              value={segment}
              onChange={setSegment}
              searchable
            />
            <Button
              variant="default"
              disabled={!segment}
              loading={add.isPending}
              onClick={() => segment && add.mutate(segment)}
            >
              {t("audience.addSegment")}
            </Button>
          </Group>
        )
      }
    </Loaded>
  );
}
