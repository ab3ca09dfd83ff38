import { Alert, Anchor, Select, SimpleGrid, TextInput } from "@mantine/core";
import { Link } from "react-router";
import { useTemplates, useWhatsAppChannels } from "../../desk/data/catalog";
import { ErrorState } from "../../ui";
import type { Settings } from "../api";
import { useT } from "../texts";

export interface PartProps {
  settings: Settings;
  change(part: Partial<Settings>): void;
}

const labelOf = (name: string, language: string) => `${name} (${language})`;

/** The campaign's name, its number and its template. */
export function TemplateFields({ settings, change, fixedChannel }: PartProps & { fixedChannel?: boolean }) {
  const t = useT();
  const channels = useWhatsAppChannels().data ?? [];
  const templates = useTemplates(settings.channel);
  const chosen = settings.template && labelOf(settings.template, settings.language);
  const usable = (templates.data ?? []).filter(
    ({ status, name, language }) => status === "APPROVED" || labelOf(name, language) === chosen,
  );
  return (
    <>
      <TextInput
        label={t("fields.name")}
        description={t("fields.nameHint")}
        maxLength={200}
        value={settings.name}
        onChange={(event) => change({ name: event.target.value })}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <Select
          label={t("fields.channel")}
          data={channels}
          value={settings.channel}
          disabled={fixedChannel}
          allowDeselect={false}
          onChange={(channel) => channel && change({ channel, template: "", language: "", parameters: undefined })}
        />
        <Select
          label={t("fields.template")}
          placeholder={t("fields.chooseTemplate")}
          data={usable.map(({ name, language }) => labelOf(name, language))}
          value={chosen || null}
          allowDeselect={false}
          searchable
          nothingFoundMessage={t("fields.noMatch")}
          onChange={(label) => {
            const next = usable.find(({ name, language }) => labelOf(name, language) === label);
            if (next && label !== chosen)
              change({ template: next.name, language: next.language, parameters: undefined });
          }}
        />
      </SimpleGrid>
      {templates.error && !templates.data && <ErrorState error={templates.error} onRetry={templates.refetch} />}
      {templates.data && usable.length === 0 && (
        <Alert color="yellow">
          {t("fields.noTemplates")}{" "}
          <Anchor component={Link} to="/templates" inherit>
            {t("fields.toTemplates")}
          </Anchor>
        </Alert>
      )}
    </>
  );
}
