import { NativeSelect, PasswordInput, TagsInput, TextInput } from "@mantine/core";
import { Fields, Pair } from "../../kit/Editor";
import { SecretInput } from "../../kit/SecretInput";
import { useT as useKitT } from "../../kit/texts";
import { type AuthKind, authKinds, nameSecret } from "./auth";
import { Pairs } from "./TemplateInput";
import { useT } from "./texts";
import { namesIn, type ToolForm } from "./values";

export function Authentication({ form, secretsSet }: { form: ToolForm; secretsSet: string[] }) {
  const t = useT();
  const kit = useKitT();
  const { kind, secret, params } = form.values.auth;
  const elsewhere = namesIn(form.values).secrets;
  const isStored = (name: string) => secretsSet.includes(`secrets.${name}`);
  const secretInput = (name: string, label: string) => (
    <SecretInput key={name} label={label} stored={isStored(name)} {...form.getInputProps(`secrets.${name}`)} />
  );

  // Going back to the saved kind finds its secret again. No other kind takes that secret for its own.
  function choose(kind: AuthKind) {
    const saved = form.getInitialValues().auth;
    const secret = kind === saved.kind ? saved.secret : nameSecret(kind, [saved.secret, ...elsewhere]);
    form.setFieldValue("auth", { ...form.values.auth, kind, secret });
  }

  const kept = isStored(secret) ? kit("fields.secretKept") : undefined;
  return (
    <Fields title={t("auth.title")} description={t("auth.hint")}>
      <NativeSelect
        label={t("auth.kind")}
        data={authKinds.map((value) => ({ value, label: t(`auth.kinds.${value}`) }))}
        {...form.getInputProps("auth.kind")}
        onChange={(event) => choose(event.target.value as AuthKind)}
      />
      {kind === "bearer" && secretInput(secret, t("auth.token"))}
      {(kind === "header" || kind === "query") && (
        <Pair>
          <TextInput
            label={t(`auth.${kind}`)}
            placeholder={kind === "header" ? "X-Api-Key" : "api_key"}
            {...form.getInputProps("auth.field")}
          />
          {secretInput(secret, t("auth.key"))}
        </Pair>
      )}
      {kind === "basic" && (
        <Pair>
          <TextInput label={t("auth.user")} placeholder={kept} {...form.getInputProps("auth.user")} />
          <PasswordInput
            label={t("auth.password")}
            placeholder={form.values.auth.user ? undefined : kept}
            autoComplete="new-password"
            visibilityToggleButtonProps={{ "aria-label": kit("fields.reveal") }}
            {...form.getInputProps("auth.password")}
          />
        </Pair>
      )}
      {kind === "oauth2" && (
        <>
          <TextInput
            type="url"
            label={t("auth.tokenUrl")}
            placeholder="https://login.example.com/token"
            {...form.getInputProps("auth.tokenUrl")}
          />
          <Pair>
            <TextInput label={t("auth.clientId")} {...form.getInputProps("auth.clientId")} />
            {secretInput(secret, t("auth.clientSecret"))}
          </Pair>
          <TagsInput
            label={t("auth.scopes")}
            placeholder={kit("fields.typeAndEnter")}
            {...form.getInputProps("auth.scopes")}
          />
          <Pairs form={form} path="auth.params" rows={params} label={t("auth.params")} add={t("addField")} />
        </>
      )}
      {elsewhere
        .filter((name) => kind === "none" || name !== secret)
        .map((name) => secretInput(name, t("auth.other", { name })))}
    </Fields>
  );
}
