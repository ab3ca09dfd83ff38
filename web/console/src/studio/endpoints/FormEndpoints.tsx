import { Select, TagsInput, TextInput } from "@mantine/core";
import { required } from "../../kit/checks";
import { Fields, Pair } from "../../kit/Editor";
import { Fold } from "../../kit/Fold";
import { TimeZoneInput } from "../../kit/TimeZoneInput";
import { facts } from "../../kit/text";
import { useT as useKitT } from "../../kit/texts";
import { ChannelSelect } from "../../resources/ChannelSelect";
import { NameInput } from "../../resources/NameInput";
import { ResourceEditor } from "../../resources/ResourceEditor";
import { type Editing, ResourceSection } from "../../resources/ResourceSection";
import { useLocales } from "../inspector/FlowForm";
import { AtMeta } from "./AtMeta";
import { Logs } from "./Logs";
import { Routes } from "./Routes";
import { useT } from "./texts";
import { blank, type EndpointForm, locate, readEndpoint, writeEndpoint } from "./values";

export function FormEndpoints() {
  return (
    <ResourceSection
      section="endpoints"
      kind="FormEndpoint"
      row={({ name, spec }) => ({
        title: name,
        detail: facts(spec.channel, Object.keys(spec.screens ?? {}).join(", ")),
      })}
      editor={(editing) => <EndpointEditor {...editing} />}
    />
  );
}

function EndpointEditor(editing: Editing<"FormEndpoint">) {
  const t = useT();
  const { stored } = editing;
  return (
    <ResourceEditor
      stay
      {...editing}
      {...{ blank, locate }}
      start={readEndpoint(stored?.spec)}
      write={writeEndpoint}
      check={({ channel }) => ({ channel: required(channel) })}
    >
      {(form) => (
        <>
          <Fields>
            <Pair>
              <NameInput form={form} isNew={!stored} placeholder="booking" />
              <ChannelSelect
                channelType="whatsapp"
                label={t("channel")}
                description={t("channelHint")}
                none={t("noChannel")}
                {...form.getInputProps("channel")}
              />
            </Pair>
          </Fields>
          {stored && <AtMeta name={stored.name} channel={stored.spec.channel} />}
          <Routes form={form} />
          <Details form={form} />
          {stored && <Logs endpoint={stored.name} />}
        </>
      )}
    </ResourceEditor>
  );
}

function Details({ form }: { form: EndpointForm }) {
  const t = useT();
  const kit = useKitT();
  const { options, usual } = useLocales();
  const { locale, timezone } = form.values;
  const optional = (path: "locale" | "timezone", value: string) => ({
    clearable: true,
    clearButtonProps: { "aria-label": t("details.clear") },
    error: form.errors[path],
    value: value || null,
    onChange: (picked: string | null) => form.setFieldValue(path, picked ?? ""),
  });
  const unlisted = locale && !options.some(({ value }) => value === locale) ? [locale] : [];
  return (
    <Fold
      card
      title={kit("fields.more")}
      summary={t("details.summary")}
      faulty={["errorMessage", "sensitive", "locale", "timezone"].some((path) => path in form.errors)}
    >
      <TextInput
        label={t("details.error")}
        description={t("details.errorHint")}
        {...form.getInputProps("errorMessage")}
      />
      <TagsInput
        label={t("details.sensitive")}
        description={t("details.sensitiveHint")}
        placeholder={kit("fields.typeAndEnter")}
        {...form.getInputProps("sensitive")}
      />
      <Pair>
        <Select
          searchable
          label={t("details.locale")}
          description={t("details.localeHint")}
          placeholder={usual}
          data={[...unlisted, ...options]}
          {...optional("locale", locale)}
        />
        <TimeZoneInput placeholder="America/Sao Paulo" {...optional("timezone", timezone)} />
      </Pair>
    </Fold>
  );
}
