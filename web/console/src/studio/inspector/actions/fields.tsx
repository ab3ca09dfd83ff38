import { SegmentedControl } from "@mantine/core";
import { useState } from "react";
import { useVocabulary } from "../../../contacts/api";
import type { Action } from "../../model/definition";
import { BlockField } from "../fields/BlockField";
import { DurationField, ExpressionField, PlainField, TextField, WordsField } from "../fields/plain";
import { ValueInput } from "../fields/ValueInput";
import { Labelled, ValuesField } from "../fields/ValuesField";
import { VariableField } from "../fields/VariableField";
import { Field } from "../form/Field";
import { More } from "../form/layout";
import { usePresent } from "../form/scope";
import { useRestructure } from "../form/useRestructure";
import { useT } from "../texts";

// The fields of the smaller actions. Each stands within its action's map, but for `set`, which is one.

export function SetFields() {
  const t = useT();
  return (
    <ValuesField name="set" required assigns label={t("set.values")} nameLabel={t("variable.one")} add={t("set.add")} />
  );
}

export function ContactFields() {
  const t = useT();
  const { tags, fields } = useVocabulary();
  return (
    <>
      <WordsField name="addTags" known={tags} label={t("contact.addTags")} placeholder={t("words")} />
      <WordsField name="removeTags" known={tags} label={t("contact.removeTags")} placeholder={t("words")} />
      <Field name="name" label={t("contact.name")}>
        {(value, set, { error }) => (
          <Labelled label={t("contact.name")}>
            <ValueInput
              {...{ value, error }}
              label={t("contact.name")}
              kinds={["text", "variable", "expression"]}
              optional="variable"
              placeholder={t("contact.sameName")}
              onChange={set}
            />
          </Labelled>
        )}
      </Field>
      <ValuesField
        name="fields"
        known={fields}
        label={t("contact.fields")}
        description={t("contact.fieldsHint")}
        add={t("value.addField")}
      />
    </>
  );
}

export function RecordFields() {
  const t = useT();
  return (
    <>
      <TextField name="name" required label={t("record.name")} description={t("record.nameHint")} />
      <ValuesField name="properties" label={t("record.properties")} add={t("record.add")} />
    </>
  );
}

export function ScriptFields() {
  const t = useT();
  return (
    <>
      <PlainField
        name="source"
        required
        code
        rows={6}
        label={t("script.source")}
        description={t("script.sourceHint")}
        placeholder="return a + b"
      />
      <ValuesField name="with" label={t("script.with")} add={t("value.add")} />
      <VariableField name="save" label={t("script.save")} />
      <BlockField name="onError" label={t("ways.onError")} placeholder={t("ways.onErrorDefault")} />
    </>
  );
}

/** What happens if the customer writes during a wait. */
export function Interruption() {
  const t = useT();
  return (
    <More fields={["reply", "onMessage"]} label={t("wait.meanwhile")}>
      <TextField name="reply" rows={2} label={t("wait.reply")} placeholder={t("builtIn")} />
      <BlockField name="onMessage" label={t("wait.onMessage")} placeholder={t("wait.goOn")} />
    </More>
  );
}

const ends = ["for", "until"] as const;

export function WaitFields() {
  const t = useT();
  const present = usePresent(ends);
  const restructure = useRestructure<NonNullable<Action["wait"]>>();
  const [chosen, setChosen] = useState(present[0] ?? "for");
  const shown = present.length > 0 ? present : [chosen];
  if (present[0] && present[0] !== chosen) setChosen(present[0]);
  return (
    <>
      <SegmentedControl
        size="xs"
        aria-label={t("wait.how")}
        data={ends.map((value) => ({ value, label: t(`wait.${value}Choice`) }))}
        value={shown[0]}
        onChange={(end) => {
          setChosen(end);
          restructure((wait) => delete wait[end === "for" ? "until" : "for"]);
        }}
      />
      {shown.includes("for") && <DurationField name="for" label={t("wait.for")} />}
      {shown.includes("until") && (
        <ExpressionField
          name="until"
          label={t("wait.until")}
          description={t("wait.untilHint")}
          placeholder='addTime(now, "1d")'
        />
      )}
      <Interruption />
    </>
  );
}
