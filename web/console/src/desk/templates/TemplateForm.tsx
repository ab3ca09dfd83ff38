import { Alert, FileInput, Paper, Select, SimpleGrid, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { problemMessage } from "../../api";
import { Loaded } from "../../ui";
import { ContentView } from "../content/ContentView";
import { useTemplates } from "../data/catalog";
import type { TemplateValues } from "../data/types";
import { upload } from "../data/work";
import { useT } from "../texts";
import { named } from "../wording";
import { blanksOf, layoutOf, render, valuesOf } from "./template";

/** The state of a [TemplateForm]. Its `complete` is set once a template is chosen and all its blanks are filled. */
export function useTemplateChoice(channel: string) {
  const query = useTemplates(channel);
  const approved = (query.data ?? []).filter(({ status }) => status === "APPROVED");
  const [id, setId] = useState<string | null>(null);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const file = useMutation({ mutationFn: upload, meta: { inline: true } });
  const options = approved.map((template) => ({ template, value: `${template.name} (${template.language})` }));
  const chosen = options.find(({ value }) => value === id)?.template;
  const layout = layoutOf(chosen?.components);
  const blanks = blanksOf(layout);
  const { headerKind: kind } = layout;
  const values: TemplateValues | undefined = chosen && {
    name: chosen.name,
    language: chosen.language,
    ...valuesOf(layout, typed),
    headerMedia: kind && file.data ? { kind, fileId: file.data.fileId, filename: file.data.name } : undefined,
  };
  const filled = blanks.every(({ key }) => typed[key]?.trim()) && (!kind || !!file.data);
  const choose = (next: string | null) => {
    setId(next);
    setTyped({});
    file.reset();
  };
  const complete = filled ? values : undefined;
  return { channel, query, options, id, choose, layout, blanks, typed, setTyped, file, values, complete };
}

const accepted = { image: "image/jpeg,image/png", video: "video/mp4", document: "application/pdf" };

/** Picks a template and fills its blanks, beside what the customer will see. */
export function TemplateForm({ choice }: { choice: ReturnType<typeof useTemplateChoice> }) {
  const t = useT();
  const { channel, query, options, layout, typed, file, values } = choice;
  if (!query.data) return <Loaded query={query}>{() => null}</Loaded>;
  if (options.length === 0) return <Alert color="yellow">{t("template.none")}</Alert>;
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }}>
      <Stack gap="sm">
        <Select
          label={t("kind.template")}
          placeholder={t("template.choose")}
          data={options.map(({ value }) => value)}
          value={choice.id}
          onChange={choice.choose}
          nothingFoundMessage={t("search.nothing")}
          allowDeselect={false}
          openOnFocus={false}
          data-autofocus
          searchable
        />
        {layout.headerKind && (
          <FileInput
            key={choice.id}
            label={named("kind", layout.headerKind)}
            placeholder={t("template.chooseFile")}
            accept={accepted[layout.headerKind as keyof typeof accepted]}
            onChange={(picked) => picked && file.mutate(picked)}
            error={file.error && problemMessage(file.error)}
          />
        )}
        {choice.blanks.map(({ key, place, name }) => (
          <TextInput
            key={key}
            label={t(`template.${place}`, { name: place === "button" ? name : `{{${name}}}` })}
            value={typed[key] ?? ""}
            onChange={(event) => choice.setTyped({ ...typed, [key]: event.currentTarget.value })}
          />
        ))}
      </Stack>
      <Paper component="section" aria-label={t("template.preview")} bg="var(--canvas)" p="md" mih={200} withBorder>
        <Text size="xs" fw={600} c="dimmed" mb="xs">
          {t("template.preview")}
        </Text>
        {values ? (
          <Paper bg="var(--surface)" p="sm" fz="sm" radius={14} shadow="xs">
            <ContentView shown={render(layout, values)} channel={channel} />
          </Paper>
        ) : (
          <Text size="sm" c="dimmed">
            {t("template.previewHint")}
          </Text>
        )}
      </Paper>
    </SimpleGrid>
  );
}
