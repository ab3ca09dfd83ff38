import { Alert, Anchor, Badge, SegmentedControl, Text } from "@mantine/core";
import { lazy, Suspense, useState } from "react";
import { Link, useSearchParams } from "react-router";
import { problemMessage } from "../../api";
import { useFormat } from "../../i18n";
import { Figure, Figures } from "../../kit/Figures";
import { Screen } from "../../kit/Screen";
import { Loaded, RowsSkeleton, usePhone } from "../../ui";
import { lettersPath } from "../sections";
import { useT } from "../texts";
import { GroupDetails } from "./GroupDetails";
import { GroupTable } from "./GroupTable";
import { Processes } from "./Processes";
import { inTrouble, type Survey, total, useSurvey } from "./survey";
import { Troubles } from "./Troubles";
import { useWording } from "./wording";

const Picture = lazy(() => import("./Picture"));
const views = ["picture", "table"] as const;

export function LiveMap() {
  const t = useT();
  const format = useFormat();
  const phone = usePhone();
  const survey = useSurvey();
  const [search, setSearch] = useSearchParams();
  const [opened, setOpened] = useState<string>();
  const view = phone || search.get("view") === "table" ? "table" : "picture";
  const troubled = survey.data?.groups.some(inTrouble) || !!survey.data?.pausedChannels.length;
  const actions = (
    <>
      {survey.isSuccess && !troubled && <Badge color="green">{t("map.well")}</Badge>}
      {!phone && (
        <SegmentedControl
          aria-label={t("map.view")}
          data={views.map((value) => ({ value, label: t(`map.views.${value}`) }))}
          value={view}
          onChange={(view) => setSearch(view === "table" ? { view } : {}, { replace: true })}
        />
      )}
    </>
  );
  return (
    <Screen width={1280} title={t("map.title")} description={t("map.about")} actions={actions}>
      <Loaded query={survey}>
        {(map) => (
          <>
            {survey.isError && (
              <Alert color="yellow">
                {t("map.stale", { time: format.time(map.at) })} {problemMessage(survey.error)}
              </Alert>
            )}
            <Headline survey={map} />
            {troubled && <Troubles survey={map} />}
            {view === "table" ? (
              <GroupTable groups={map.groups} open={setOpened} />
            ) : (
              <Suspense fallback={<RowsSkeleton rows={8} />}>
                <Picture survey={map} open={setOpened} />
              </Suspense>
            )}
            <Processes survey={map} />
            <GroupDetails group={map.groups.find(({ name }) => name === opened)} close={() => setOpened(undefined)} />
          </>
        )}
      </Loaded>
    </Screen>
  );
}

function Headline({ survey: { groups, looks, deadLetters, timers, redisMemory, redisMaxMemory } }: { survey: Survey }) {
  const t = useT();
  const format = useFormat();
  const words = useWording();
  const rateAt = (stage: string) =>
    words.rate(looks.length > 1 ? total(groups, (group) => (group.stage === stage ? group.rate : 0)) : undefined);
  return (
    <Figures>
      <Figure label={t("map.figures.in")} value={rateAt("route")} />
      <Figure label={t("map.figures.out")} value={rateAt("send")} />
      <Figure
        label={t("map.figures.unfinished")}
        value={format.number(total(groups, ({ unfinished }) => unfinished))}
      />
      <Figure label={t("map.figures.letters")} value={format.number(deadLetters)} bad={deadLetters > 0}>
        {deadLetters > 0 && (
          <Anchor component={Link} to={lettersPath} fz="xs">
            {t("map.figures.read")}
          </Anchor>
        )}
      </Figure>
      {redisMemory !== undefined && (
        <Figure
          label={t("map.figures.memory")}
          value={format.bytes(redisMemory)}
          bad={!!redisMaxMemory && redisMemory > 0.9 * redisMaxMemory}
        >
          <Text fz="xs" c="dimmed">
            {!!redisMaxMemory && t("map.figures.limit", { limit: format.bytes(redisMaxMemory) })}
          </Text>
        </Figure>
      )}
      <Figure label={t("map.figures.timers")} value={format.number(timers)} />
    </Figures>
  );
}
