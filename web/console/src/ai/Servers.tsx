import { NumberInput, TextInput } from "@mantine/core";
import { checkAddress } from "../kit/checks";
import { checkDuration, DurationInput } from "../kit/DurationInput";
import { Fields, Pair } from "../kit/Editor";
import { Fold } from "../kit/Fold";
import { checkRows, fromRows, Rows, toRows } from "../kit/Rows";
import { SecretInput } from "../kit/SecretInput";
import { NameInput } from "../resources/NameInput";
import { ResourceEditor } from "../resources/ResourceEditor";
import { type Editing, ResourceSection } from "../resources/ResourceSection";
import { useT } from "./texts";

const blank = {
  name: "",
  url: "",
  token: "",
  headers: [] as { key: string; name: string; value: string }[],
  secrets: {} as Record<string, string>,
  timeout: "",
  maxResponseBytes: "" as number | "",
};
type Values = typeof blank;

function secretNames({ headers }: Values): string[] {
  const uses = headers.flatMap(({ value }) => [...value.matchAll(/\{\{\s*secrets\.(\w+)\s*\}\}/g)]);
  return [...new Set(uses.map(([, name = ""]) => name))];
}

function write(values: Values) {
  const typed = Object.entries(values.secrets).filter(([name, value]) => value && secretNames(values).includes(name));
  return { ...values, headers: fromRows(values.headers, ({ value }) => value), secrets: Object.fromEntries(typed) };
}

function locate([field, name]: string[], values: Values) {
  if (field === "secrets" && name) return `secrets.${name}`;
  const row = values.headers.findIndex((header) => header.name.trim() === name);
  return field === "headers" && row >= 0 ? `headers.${row}.value` : undefined;
}

function check({ url, headers, timeout }: Values) {
  return { url: checkAddress(url), timeout: checkDuration(timeout), ...checkRows("headers", headers) };
}

export function Servers() {
  return (
    <ResourceSection
      section="servers"
      kind="MCPServer"
      row={({ name, spec }) => ({ title: name, detail: spec.url })}
      editor={(editing) => <ServerEditor {...editing} />}
    />
  );
}

function ServerEditor(editing: Editing<"MCPServer">) {
  const t = useT();
  const { spec, secretsSet = [] } = editing.stored ?? {};
  const start = { ...spec, headers: toRows(spec?.headers, (value) => ({ value })) };
  return (
    <ResourceEditor {...editing} {...{ blank, start, write, locate, check }}>
      {(form) => (
        <>
          <Fields>
            <NameInput form={form} isNew={!editing.stored} placeholder="crm" />
            <TextInput
              type="url"
              label={t("servers.address")}
              description={t("servers.addressHint")}
              placeholder="https://crm.example/mcp"
              {...form.getInputProps("url")}
            />
            <SecretInput
              label={t("servers.token")}
              description={t("servers.tokenHint")}
              stored={secretsSet.includes("token")}
              {...form.getInputProps("token")}
            />
          </Fields>
          <Fold
            card
            title={t("fields.more")}
            summary={t("servers.moreHint")}
            faulty={Object.keys(form.errors).some((path) => !["name", "url", "token"].includes(path))}
          >
            <Rows
              form={form}
              path="headers"
              rows={form.values.headers}
              label={t("servers.headers")}
              description={t("servers.headersHint", { example: "{{ secrets.key }}" })}
              add={{ [t("servers.addHeader")]: { name: "", value: "" } }}
            >
              {(path) => (
                <>
                  <TextInput
                    aria-label={t("fields.name")}
                    placeholder="X-Api-Key"
                    {...form.getInputProps(`${path}.name`)}
                  />
                  <TextInput
                    aria-label={t("rows.value")}
                    placeholder={t("rows.value")}
                    {...form.getInputProps(`${path}.value`)}
                  />
                </>
              )}
            </Rows>
            {secretNames(form.values).map((name) => (
              <SecretInput
                key={name}
                label={`secrets.${name}`}
                stored={secretsSet.includes(`secrets.${name}`)}
                {...form.getInputProps(`secrets.${name}`)}
              />
            ))}
            <Pair>
              <DurationInput
                label={t("servers.timeout")}
                placeholder="10"
                usual="s"
                {...form.getInputProps("timeout")}
              />
              <NumberInput
                label={t("servers.size")}
                placeholder="262144"
                min={1}
                max={4_194_304}
                allowDecimal={false}
                hideControls
                {...form.getInputProps("maxResponseBytes")}
              />
            </Pair>
          </Fold>
        </>
      )}
    </ResourceEditor>
  );
}
