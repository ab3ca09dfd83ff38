import { TextInput } from "@mantine/core";
import { Choices } from "../kit/Choices";
import { checkAddress } from "../kit/checks";
import { Fields } from "../kit/Editor";
import { SecretInput } from "../kit/SecretInput";
import { facts } from "../kit/text";
import { NameInput } from "../resources/NameInput";
import { ResourceEditor } from "../resources/ResourceEditor";
import { ResourceSection } from "../resources/ResourceSection";
import { useT } from "./texts";

const blank = { name: "", baseUrl: "", apiKey: "", api: "responses", transcriptionModel: "" };
const apis = ["responses", "chat"] as const;

export function Providers() {
  const t = useT();
  return (
    <ResourceSection
      section="providers"
      kind="Provider"
      row={({ name, spec }) => ({
        title: name,
        detail: facts(spec.baseUrl, t(`providers.apis.${spec.api ?? "responses"}`)),
      })}
      editor={(editing) => (
        <ResourceEditor {...editing} blank={blank} check={({ baseUrl }) => ({ baseUrl: checkAddress(baseUrl) })}>
          {(form) => (
            <Fields>
              <NameInput form={form} isNew={!editing.stored} placeholder="openai" />
              <TextInput
                type="url"
                label={t("providers.address")}
                description={t("providers.addressHint")}
                placeholder="https://api.openai.com/v1"
                {...form.getInputProps("baseUrl")}
              />
              <SecretInput
                label={t("providers.key")}
                stored={editing.stored?.secretsSet.includes("apiKey") ?? false}
                {...form.getInputProps("apiKey")}
              />
              <Choices
                label={t("providers.api")}
                options={apis.map((value) => ({
                  value,
                  label: t(`providers.apis.${value}`),
                  description: t(`providers.apis.${value}Hint`),
                }))}
                {...form.getInputProps("api")}
              />
              <TextInput
                label={t("providers.transcription")}
                description={t("providers.transcriptionHint")}
                placeholder="gpt-4o-mini-transcribe"
                {...form.getInputProps("transcriptionModel")}
              />
            </Fields>
          )}
        </ResourceEditor>
      )}
    />
  );
}
