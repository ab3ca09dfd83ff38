import { Checkbox, NumberInput, type NumberInputProps, TagsInput, Textarea } from "@mantine/core";
import { useState } from "react";
import { useLanguage } from "../../../i18n";
import { DurationInput } from "../../../kit/DurationInput";
import { CodeInput } from "../expressions/CodeInput";
import type { Completion } from "../expressions/completions";
import { Field, type FieldProps } from "../form/Field";
import { asText } from "../form/tree";
import { useDraft } from "../form/useDraft";
import css from "../inspector.module.css";
import { readNumber } from "./valueKinds";

/** A text that may hold expressions in {{ }}. */
export function TextField({ rows, ...field }: FieldProps & { rows?: number }) {
  return (
    <Field {...field}>
      {(value, set, look) => (
        <CodeInput {...look} sort="text" rows={rows} value={asText(value)} onChange={(text) => set(text, "text")} />
      )}
    </Field>
  );
}

export function ExpressionField({ local, ...field }: FieldProps & { local?: Completion }) {
  return (
    <Field {...field}>
      {(value, set, look) => (
        <CodeInput
          {...look}
          sort="expression"
          local={local}
          value={asText(value)}
          onChange={(source) => set(source, "source")}
        />
      )}
    </Field>
  );
}

/** A text that is taken as it is. */
export function PlainField({ rows = 1, code, ...field }: FieldProps & { rows?: number; code?: boolean }) {
  return (
    <Field {...field}>
      {(value, set, look) => (
        <Textarea
          {...look}
          autosize
          minRows={rows}
          maxRows={24}
          spellCheck={!code}
          classNames={{ input: code ? css.code : undefined }}
          value={asText(value)}
          onChange={({ target }) => set(target.value, "text")}
          onKeyDown={(event) => rows === 1 && event.key === "Enter" && event.preventDefault()}
        />
      )}
    </Field>
  );
}

export function CheckField(field: FieldProps) {
  return (
    <Field<boolean> {...field}>
      {(value, set, look) => (
        <Checkbox {...look} checked={value === true} onChange={({ target }) => set(target.checked)} />
      )}
    </Field>
  );
}

interface NumberProps extends Omit<NumberInputProps, "value" | "onChange"> {
  value: number | undefined;
  onChange(value: number | undefined): void;
  /** What is stored while nothing is typed. */
  blank?: number;
}

export function NumberBox({ value, onChange, blank, ...input }: NumberProps) {
  const decimalSeparator = useLanguage() === "pt" ? "," : ".";
  const [typed, setTyped] = useDraft<number | undefined, number | string>(
    value,
    (stored) => (typeof stored === "number" ? stored : asText(stored)),
    (shown) => readNumber(String(shown)) ?? blank,
    onChange,
  );
  return <NumberInput {...input} hideControls decimalSeparator={decimalSeparator} value={typed} onChange={setTyped} />;
}

/** `count` is for a whole number from 0. */
export function NumberField({ count, ...field }: FieldProps & { count?: boolean }) {
  return (
    <Field<number> {...field}>
      {(value, set, look) => (
        <NumberBox
          {...look}
          allowDecimal={!count}
          allowNegative={!count}
          blank={field.required ? 0 : undefined}
          value={value}
          onChange={(number) => set(number, "number")}
        />
      )}
    </Field>
  );
}

type SpanProps = Parameters<typeof DurationInput>[0];

/** DurationInput reads its value once, so it is made anew when something else, such as an undo, changes that. */
export function SpanBox({ value = "", onChange, ...input }: SpanProps) {
  const [{ shown, generation }, setState] = useState({ shown: value, generation: 0 });
  if (value !== shown) setState({ shown: value, generation: generation + 1 });
  const change = (span: string) => {
    setState({ shown: span, generation });
    onChange(span);
  };
  return <DurationInput key={generation} {...input} value={value} onChange={change} />;
}

export function DurationField({ usual, ...field }: FieldProps & Pick<SpanProps, "usual">) {
  return (
    <Field {...field}>
      {(value, set, { description, placeholder = "", error }) => (
        <SpanBox
          {...{ description, placeholder, error, usual }}
          fractions
          label={field.label}
          value={asText(value)}
          onChange={(span) => set(span, "span")}
        />
      )}
    </Field>
  );
}

export function WordsField({ known, ...field }: FieldProps & { known?: string[] }) {
  return (
    <Field<string[]> {...field}>
      {(value, set, look) => (
        <TagsInput {...look} splitChars={[]} limit={20} data={known} value={value?.map(asText) ?? []} onChange={set} />
      )}
    </Field>
  );
}
