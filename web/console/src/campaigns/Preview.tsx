import { Alert, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, ok, problemMessage } from "../api";
import { useTemplates } from "../desk/data/catalog";
import { layoutOf } from "../desk/templates/template";
import { draftOf, emptyDraft } from "../templates/draft";
import { Phone } from "../templates/Phone";
import { type Campaign, pathOf, type Settings } from "./api";
import classes from "./campaigns.module.css";
import { useT } from "./texts";

function useTemplate({ channel, template, language }: Settings) {
  return useTemplates(channel).data?.find((t) => t.name === template && t.language === language.replace("-", "_"));
}

export function useLayout(settings: Settings) {
  const found = useTemplate(settings);
  return found && layoutOf(found.components);
}

/** The message on a phone: with a campaign, as its first recipient gets it. */
export function Preview({ settings, campaign }: { settings: Settings; campaign?: Campaign }) {
  const t = useT();
  const found = useTemplate(settings);
  const { channel, template, language, parameters, timezone } = settings;
  const [asked] = useDebouncedValue(
    JSON.stringify({ name: "preview", channel, template, language, parameters, timezone }),
    300,
  );
  const total = campaign?.funnel.total ?? 0;
  const filled = useQuery({
    queryKey: ["campaigns", campaign?.id, "preview", total, asked],
    queryFn: ({ signal }) =>
      ok(api.POST("/campaigns/{id}/preview", { ...pathOf(campaign?.id ?? ""), body: JSON.parse(asked), signal })),
    enabled: !!campaign,
    placeholderData: keepPreviousData,
    meta: { still: true },
  });
  const examples = (["header", "body"] as const).flatMap((place) =>
    (filled.data?.values[place] ?? []).map(({ name, text }, index) => [`${place}.${name || index + 1}`, text]),
  );
  const problem = filled.error ? problemMessage(filled.error) : total > 0 && parameters && filled.data?.problem;
  return (
    <div className={classes.preview}>
      <Phone
        channel={channel}
        draft={found ? { ...draftOf(found), examples: Object.fromEntries(examples) } : emptyDraft}
      />
      <Text fz="xs" c="dimmed" ta="center">
        {t(total > 0 ? "preview.first" : "preview.blank")}
      </Text>
      {problem && campaign?.status === "draft" && (
        <Alert
          color="yellow"
          title={t(filled.error ? "preview.wrong" : "preview.skipped")}
          style={{ overflowWrap: "anywhere" }}
        >
          {problem}
        </Alert>
      )}
    </div>
  );
}
