import { NumberInput, Switch, TextInput } from "@mantine/core";
import { DurationInput } from "../../kit/DurationInput";
import { Pair } from "../../kit/Editor";
import { SecretInput } from "../../kit/SecretInput";
import { useT } from "../texts";
import type { PartProps } from "./values";

export function MetaIDs({ form }: PartProps) {
  const t = useT();
  const id = (field: "phoneNumberId" | "wabaId" | "accountId" | "pageId") => (
    <TextInput
      label={t(`meta.${field}`)}
      description={t(`meta.${field}Hint`)}
      inputMode="numeric"
      {...form.getInputProps(field)}
      onChange={(event) => form.setFieldValue(field, event.target.value.trim())}
    />
  );
  if (form.values.type === "whatsapp") {
    return (
      <Pair>
        {id("phoneNumberId")}
        {id("wabaId")}
      </Pair>
    );
  }
  return (
    <>
      <Pair>
        {id("accountId")}
        <TextInput
          label={t("meta.username")}
          description={t("meta.usernameHint")}
          leftSection="@"
          autoCapitalize="none"
          {...form.getInputProps("username")}
          onChange={(event) => form.setFieldValue("username", event.target.value.replace(/[@\s]/g, ""))}
        />
      </Pair>
      {id("pageId")}
    </>
  );
}

export function MetaSecrets({ form, secretsSet }: PartProps) {
  const t = useT();
  const secret = (field: "accessToken" | "appSecret" | "secondAppSecret") => (
    <SecretInput
      label={t(`meta.${field}`)}
      description={t(`meta.${field}Hint`)}
      stored={secretsSet.includes(field)}
      {...form.getInputProps(field)}
    />
  );
  return (
    <>
      {secret("accessToken")}
      {secret("appSecret")}
      {form.values.type === "instagram" && secret("secondAppSecret")}
    </>
  );
}

export function MetaOptions({ form }: PartProps) {
  const t = useT();
  return (
    <>
      <Switch
        label={t("meta.readReceipts")}
        description={t("meta.readReceiptsHint")}
        {...form.getInputProps("readReceipts", { type: "checkbox" })}
      />
      <Pair>
        <DurationInput
          label={t("meta.appPause")}
          description={t("meta.appPauseHint")}
          placeholder={t("meta.appPauseDefault")}
          {...form.getInputProps("appPause")}
        />
        <NumberInput
          label={t("meta.rate")}
          description={t("meta.rateHint")}
          placeholder="80"
          min={1}
          allowDecimal={false}
          hideControls
          {...form.getInputProps("messagesPerSecond")}
        />
      </Pair>
    </>
  );
}
