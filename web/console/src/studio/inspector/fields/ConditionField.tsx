import { Anchor, Input, NativeSelect, SegmentedControl } from "@mantine/core";
import { useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { RemoveButton } from "../../../kit/RemoveButton";
import { useStudio } from "../../builder/store";
import { CodeInput } from "../expressions/CodeInput";
import {
  blankClause,
  type Clause,
  type Clauses,
  type Comparison,
  readClauses,
  takesValue,
  writeClauses,
} from "../expressions/clauses";
import { ReferenceInput } from "../expressions/NameInput";
import { quote, unquote } from "../expressions/syntax";
import { Field, type FieldProps, type Look } from "../form/Field";
import { type Setter, useBlockName } from "../form/scope";
import { asText } from "../form/tree";
import { useDraft } from "../form/useDraft";
import css from "../inspector.module.css";
import { choiceName, idOf, offeredButtons } from "../send/choices";
import { useT } from "../texts";
import { en } from "../texts/en";
import { ValueInput } from "./ValueInput";
import type { Kind } from "./valueKinds";

/** An expression that is true or false: as rows if it has that shape, and as it is written if not, or on request. */
export function ConditionField(field: FieldProps) {
  return (
    <Field<string> {...field}>
      {(value, set, look) => <ConditionInput {...look} label={field.label} value={asText(value)} onChange={set} />}
    </Field>
  );
}

function read(condition: string): Clauses | undefined {
  const found = readClauses(condition);
  return found?.clauses.length === 0 ? { any: false, clauses: [blankClause] } : found;
}

function ConditionInput({
  label,
  value,
  onChange,
  error,
}: Look & { label: string; value: string; onChange: Setter<string> }) {
  const t = useT();
  const [written, setWritten] = useState(false);
  const [rows, setRows] = useDraft(value, read, (shown) => (shown ? writeClauses(shown) : value), onChange);
  const shown = written ? undefined : rows;
  return (
    <fieldset className={css.stack} aria-label={label}>
      <div className={css.heading}>
        <Input.Label labelElement="div">{label}</Input.Label>
        {rows && (
          <Anchor component="button" type="button" fz="xs" onClick={() => setWritten(!written)}>
            {t(written ? "condition.asRows" : "condition.asExpression")}
          </Anchor>
        )}
      </div>
      {shown ? (
        <Rows rows={shown} onChange={setRows} error={error} />
      ) : (
        <CodeInput
          sort="expression"
          aria-label={t("condition.expression")}
          placeholder='total > 100 && channel.type == "whatsapp"'
          error={error}
          value={value}
          onChange={(source) => {
            setWritten(true);
            onChange(source, "source");
          }}
        />
      )}
    </fieldset>
  );
}

function Rows({
  rows,
  onChange,
  error,
}: {
  rows: Clauses;
  onChange(rows: Clauses, typed?: string): void;
  error?: boolean;
}) {
  const t = useT();
  const { any, clauses } = rows;
  return (
    <>
      {clauses.map((clause, i) => {
        const name = t("condition.clause", { number: i + 1 });
        return (
          <fieldset key={name} className={css.stack} aria-label={name}>
            {i > 0 && (
              <div className={css.heading}>
                <SegmentedControl
                  size="xs"
                  aria-label={t("condition.joint")}
                  data={(["and", "or"] as const).map((value) => ({ value, label: t(`condition.${value}`) }))}
                  value={any ? "or" : "and"}
                  onChange={(joint) => onChange({ clauses, any: joint === "or" })}
                />
                <RemoveButton
                  label={t("remove", { name })}
                  onClick={() => onChange({ any, clauses: clauses.toSpliced(i, 1) })}
                />
              </div>
            )}
            <ClauseInput
              clause={clause}
              error={error}
              onChange={(next, typed) => onChange({ any, clauses: clauses.with(i, next) }, typed && `${i} ${typed}`)}
            />
          </fieldset>
        );
      })}
      <Anchor
        component="button"
        type="button"
        fz="xs"
        className={css.add}
        onClick={() => onChange({ any, clauses: [...clauses, blankClause] })}
      >
        {t("condition.add")}
      </Anchor>
    </>
  );
}

const operandKinds: Kind[] = ["text", "number", "boolean", "variable", "nothing"];
const numeric: Comparison[] = ["more", "least", "less", "most"];

function ClauseInput({
  clause,
  onChange,
  error,
}: {
  clause: Clause;
  onChange(clause: Clause, typed?: string): void;
  error?: boolean;
}) {
  const t = useT();
  const { subject, comparison, value } = clause;
  const block = useBlockName();
  const buttons = useStudio(
    useShallow(({ definition }) => (block && subject === choiceName ? offeredButtons(definition.blocks[block]) : [])),
  );
  const titles = new Map(buttons.map((button) => [idOf(button), asText(button.title)]));
  const id = typeof value === "string" ? unquote(value) : undefined;
  const picksButton =
    titles.size > 0 &&
    (comparison === "is" || comparison === "isNot") &&
    id !== undefined &&
    (id === "" || titles.has(id));
  const compare = (next: Comparison) =>
    onChange({ subject, comparison: next, value: value === '""' && numeric.includes(next) ? 0 : value });
  return (
    <>
      <div className={css.pair} data-tight>
        <ReferenceInput
          aria-label={t("condition.subject")}
          placeholder={t("condition.subject")}
          error={error}
          value={subject}
          onChange={(typed) => onChange({ ...clause, subject: typed }, "subject")}
        />
        <NativeSelect
          aria-label={t("condition.comparison")}
          data={(Object.keys(en.comparisons) as Comparison[]).map((one) => ({
            value: one,
            label: t(`comparisons.${one}`),
          }))}
          value={comparison}
          onChange={({ target }) => compare(target.value as Comparison)}
        />
      </div>
      {picksButton && (
        <NativeSelect
          aria-label={t("condition.button")}
          data={[...new Map([...titles, ["", t("condition.noButton")]])].map(([value, label]) => ({
            value,
            label: label || value,
          }))}
          value={id}
          onChange={({ target }) => onChange({ ...clause, value: quote(target.value) })}
        />
      )}
      {!picksButton && takesValue(comparison) && (
        <ValueInput
          label={t("entries.value")}
          kinds={operandKinds}
          value={value}
          onChange={(next, typed) => onChange({ ...clause, value: next }, typed)}
        />
      )}
    </>
  );
}
