import { NativeSelect } from "@mantine/core";
import { BlockField } from "../fields/BlockField";
import { ConditionField } from "../fields/ConditionField";
import { CheckField, DurationField, NumberField, PlainField, TextField } from "../fields/plain";
import { VariableField } from "../fields/VariableField";
import { Field } from "../form/Field";
import { More, Pair } from "../form/layout";
import { usePresent, useValue } from "../form/scope";
import { useT } from "../texts";
import { en } from "../texts/en";

const types = Object.keys(en.input.types) as (keyof typeof en.input.types)[];
const retrying = ["retry", "attempts", "onInvalid"];

/** A field that the type has no use for stays on show while it is set, with the finding that says so. */
export function InputFields() {
  const t = useT();
  const type = useValue<string>("type");
  const present = usePresent(["pattern", "min", "max", "valid", ...retrying]);
  const has = (...fields: string[]) => fields.some((field) => present.includes(field));
  const bounds = type === "text" ? "Length" : "Number";
  return (
    <>
      <Field<string> name="type" label={t("input.type")}>
        {(value = "", set, look) => (
          <NativeSelect
            {...look}
            data={[
              { value: "", label: t("input.anything") },
              ...types.map((one) => ({ value: one, label: t(`input.types.${one}`) })),
            ]}
            value={value}
            onChange={({ target }) => set(target.value)}
          />
        )}
      </Field>
      {(type === "regex" || has("pattern")) && (
        <PlainField
          name="pattern"
          code
          label={t("input.pattern")}
          description={t("input.patternHint")}
          placeholder="[A-Z]{2}[0-9]{6}"
        />
      )}
      {(type === "text" || type === "number" || has("min", "max")) && (
        <Pair>
          <NumberField name="min" label={t(`input.min${bounds}`)} />
          <NumberField name="max" label={t(`input.max${bounds}`)} />
        </Pair>
      )}
      <VariableField name="save" label={t("input.save")} />
      {(type || has("valid", ...retrying)) && (
        <More fields={retrying} label={t("input.invalid")}>
          <TextField name="retry" rows={2} label={t("input.retry")} placeholder={t("builtIn")} />
          <BlockField name="onInvalid" label={t("input.onInvalid")} placeholder={t("input.keepAsking")} />
          <NumberField name="attempts" count label={t("input.attempts")} placeholder="3" />
        </More>
      )}
      <More fields={["timeout", "onTimeout", "continueOnTimeout"]} label={t("input.silent")}>
        <Timeout placeholder={t("input.forever")} />
        <CheckField name="continueOnTimeout" label={t("input.continueOnTimeout")} />
      </More>
      <More fields={["valid", "asTyped", "ignoreCommands"]}>
        <ConditionField name="valid" label={t("input.valid")} />
        <CheckField name="asTyped" label={t("input.asTyped")} description={t("input.asTypedHint")} />
        <CheckField
          name="ignoreCommands"
          label={t("input.ignoreCommands")}
          description={t("input.ignoreCommandsHint")}
        />
      </More>
    </>
  );
}

export function Timeout({ placeholder }: { placeholder: string }) {
  const t = useT();
  return (
    <>
      <DurationField name="timeout" label={t("input.timeout")} placeholder={placeholder} />
      <BlockField name="onTimeout" label={t("input.onTimeout")} placeholder={t("ways.end")} />
    </>
  );
}
