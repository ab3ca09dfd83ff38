import { Autocomplete, Textarea, TextInput } from "@mantine/core";
import { Fields, Pair } from "../../kit/Editor";
import { Fold } from "../../kit/Fold";
import { NameInput } from "../../resources/NameInput";
import { DecimalInput } from "../DecimalInput";
import { useT } from "../texts";
import { PickSome, Target } from "./pickers";
import { faultIn, type PartProps } from "./values";

/** All that a first agent needs. */
export function Basics({ form, isNew }: PartProps & { isNew: boolean }) {
  const t = useT();
  return (
    <Fields>
      {isNew && <NameInput form={form} isNew placeholder={t("agents.nameExample")} />}
      <Textarea
        label={t("agents.instructions")}
        description={t("agents.instructionsHint", { example: "{{contact.name}}" })}
        placeholder={t("agents.instructionsExample")}
        autosize
        minRows={7}
        maxRows={16}
        {...form.getInputProps("instructions")}
      />
      <Target form={form} />
      <PickSome
        kind="Knowledge"
        label={t("agents.knowledge")}
        description={t("agents.knowledgeHint")}
        {...form.getInputProps("knowledge")}
      />
      <TextInput
        label={t("agents.description")}
        description={t("agents.descriptionHint")}
        {...form.getInputProps("description")}
      />
    </Fields>
  );
}

export function Model({ form }: PartProps) {
  const t = useT();
  return (
    <Fold
      card
      title={t("fields.more")}
      summary={t("agents.moreHint")}
      faulty={faultIn(form, "reasoning", "temperature", "locale", "timezone")}
    >
      <Pair>
        <Autocomplete
          label={t("agents.reasoning")}
          description={t("agents.reasoningHint")}
          placeholder={t("agents.modelsOwn")}
          data={["minimal", "low", "medium", "high"]}
          {...form.getInputProps("reasoning")}
        />
        <DecimalInput
          label={t("agents.temperature")}
          description={t("agents.temperatureHint")}
          placeholder={t("agents.modelsOwn")}
          max={2}
          {...form.getInputProps("temperature")}
        />
        <TextInput
          label={t("agents.locale")}
          description={t("agents.localeHint")}
          placeholder="pt-BR"
          {...form.getInputProps("locale")}
        />
        <Autocomplete
          label={t("agents.timezone")}
          placeholder="America/Sao_Paulo"
          data={Intl.supportedValuesOf("timeZone")}
          limit={20}
          {...form.getInputProps("timezone")}
        />
      </Pair>
    </Fold>
  );
}
