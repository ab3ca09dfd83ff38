import { TextInput } from "@mantine/core";
import { useSearchParams } from "react-router";
import { required } from "../../kit/checks";
import { Fields, Pair } from "../../kit/Editor";
import { Pending } from "../../kit/Screen";
import { slug } from "../../kit/text";
import type { Form } from "../../kit/useEditing";
import { NameInput } from "../../resources/NameInput";
import { ResourceEditor } from "../../resources/ResourceEditor";
import type { Editing } from "../../resources/ResourceSection";
import { PickOne } from "../agents/pickers";
import { useCapabilities } from "../api";
import { type Decimal, DollarInput, decimal } from "../DecimalInput";
import { useT } from "../texts";

export const amounts = ["input", "cachedInput", "output", "minute"] as const;

const empty = "" as Decimal;
const blank = { name: "", model: "", provider: "", input: empty, cachedInput: empty, output: empty, minute: empty };
type Values = typeof blank;

function nameFor({ model, provider = "" }: { model: string; provider?: string }): string {
  return slug(`${model === "*" ? "others" : model} ${provider}`);
}

function write(values: Values) {
  return { ...values, ...Object.fromEntries(amounts.map((field) => [field, decimal(values[field])])) };
}

/** With ?model= it starts from that model's list price. */
export function PriceEditor(editing: Editing<"ModelPrice">) {
  const t = useT();
  const ai = useCapabilities();
  const [search] = useSearchParams();
  if (!ai.data) return <Pending within="prices" title={t("prices.add")} error={ai.error} retry={ai.refetch} />;
  const listed = ai.data.listPrices.find(({ model }) => model === search.get("model"));
  const isNew = !editing.stored;
  // The name follows the model and the provider, until it is edited.
  const naming = (form: Form<Values>, field: "model" | "provider") => ({
    ...form.getInputProps(field),
    onChange({ target: { value } }: { target: { value: string } }) {
      if (isNew && form.values.name === nameFor(form.values))
        form.setFieldValue("name", nameFor({ ...form.values, [field]: value }));
      form.setFieldValue(field, value);
    },
  });
  return (
    <ResourceEditor
      {...editing}
      blank={blank}
      start={isNew && listed ? { ...listed, name: nameFor(listed) } : undefined}
      write={write}
      check={({ model }) => ({ model: required(model) })}
    >
      {(form) => (
        <>
          <Fields>
            <Pair>
              <TextInput label={t("agents.model")} description={t("prices.modelHint")} {...naming(form, "model")} />
              <PickOne
                kind="Provider"
                label={t("agents.provider")}
                none={t("prices.anyProvider")}
                {...naming(form, "provider")}
              />
            </Pair>
            <NameInput form={form} isNew={isNew} label={t("fields.identifier")} />
          </Fields>
          <Fields>
            <Pair>
              {amounts.map((field) => (
                <DollarInput
                  key={field}
                  max={100_000}
                  label={t(`prices.${field}`)}
                  description={t(`prices.${field}Hint`)}
                  {...form.getInputProps(field)}
                />
              ))}
            </Pair>
          </Fields>
        </>
      )}
    </ResourceEditor>
  );
}
