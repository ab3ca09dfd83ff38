import { Switch, TagsInput, Textarea } from "@mantine/core";
import { Fields, Pair } from "../../kit/Editor";
import { useT } from "../texts";
import { blankChannel, type PartProps } from "./values";

export function OptOutFields({ form }: PartProps) {
  const t = useT();
  const disabled = Boolean(form.values.optOut.disabled);
  return (
    <Fields title={t("optOut.title")} description={t("optOut.hint")}>
      <Switch
        label={t("optOut.enabled")}
        description={t("optOut.enabledHint")}
        checked={!disabled}
        onChange={() => form.setFieldValue("optOut", { ...blankChannel.optOut, disabled: disabled ? null : true })}
      />
      {!disabled && (
        <Pair>
          <TagsInput
            label={t("optOut.stop")}
            description={t("optOut.stopDefault")}
            {...form.getInputProps("optOut.stop")}
          />
          <TagsInput
            label={t("optOut.resume")}
            description={t("optOut.resumeDefault")}
            {...form.getInputProps("optOut.resume")}
          />
          <Textarea label={t("optOut.stopped")} rows={2} {...form.getInputProps("optOut.stopped")} />
          <Textarea label={t("optOut.resumed")} rows={2} {...form.getInputProps("optOut.resumed")} />
        </Pair>
      )}
    </Fields>
  );
}
