import { Alert, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, ok, problemMessage } from "../api";
import { useTemplates } from "../desk/data/catalog";
import { layoutOf, render } from "../desk/templates/template";
import { Phone } from "../templates/Phone";
import { type Campaign, pathOf, type Settings } from "./api";
import classes from "./campaigns.module.css";
import { useT } from "./texts";

export function useLayout({ channel, template, language }: Settings) {
  const found = useTemplates(channel).data?.find((t) => t.name === template && t.language === language.replace("-", "_"));
  return found && layoutOf(found.components);
}

/** The message on a phone: with a campaign, as its first recipient gets it. */
export function Preview({ settings, campaign }: { settings: Settings; campaign?: Campaign }) {
  const t = useT();
  const layout = useLayout(settings);
  const { channel, template, language, parameters, timezone } = settings;
  const [asked] = useDebouncedValue(JSON.stringify({ name: "preview", channel, template, language, parameters, timezone }), 300);
  const total = campaign?.funnel.total ?? 0;
  const filled = useQuery({
    queryKey: ["campaigns", campaign?.id, "preview", total, asked],
    queryFn: ({ signal }) =>
      ok(api.POST("/campaigns/{id}/preview", { ...pathOf(campaign?.id ?? ""), body: JSON.parse(asked), signal })),
    enabled: !!campaign,
    placeholderData: keepPreviousData,
    meta: { still: true },
  });
  const isDraft = campaign?.status === "draft";
  const problem = filled.error ? problemMessage(filled.error) : total > 0 && parameters && filled.data?.problem;
  return (
    <section className={classes.preview} aria-label={t("preview.title")}>
      <Phone channel={channel} shown={layout && render(layout, filled.data?.values ?? { name: template, language })} />
      <Text fz="xs" c="dimmed" ta="center">
        {t(total > 0 ? "preview.first" : "preview.blank")}
      </Text>
      {problem && isDraft && (
        <Alert color="yellow" title={t(filled.error ? "preview.wrong" : "preview.skipped")} style={{ overflowWrap: "anywhere" }}>
          {problem}
        </Alert>
      )}
    </section>
  );
}
