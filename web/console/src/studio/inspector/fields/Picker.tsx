import { ActionIcon, type ComboboxItem, Select } from "@mantine/core";
import { IconBraces, IconList } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { fold } from "../../../kit/text";
import { CodeInput } from "../expressions/CodeInput";
import { isComputed } from "../expressions/syntax";
import { Field, type FieldProps, type Look } from "../form/Field";
import type { Setter } from "../form/scope";
import { asText } from "../form/tree";
import css from "../inspector.module.css";
import { useT } from "../texts";

export interface PickerProps extends Look {
  value: string;
  onChange: Setter<string>;
  options: ComboboxItem[];
  /** Said when there are no options at all. */
  none?: string;
  /** The name may instead be a text with {{ }}. */
  computable?: boolean;
  /** Stands beside it. */
  tools?: ReactNode;
  disabled?: boolean;
  onFocus?(): void;
}

const maxShown = 60;

/** One of many, by search. A value that is not among them stays on show. */
export function Picker({ value, onChange, options, none, computable, tools, ...look }: PickerProps) {
  const t = useT();
  const [asked, setAsked] = useState(false);
  const computed = computable && (asked || isComputed(value));
  const data = !value || options.some((one) => one.value === value) ? options : [{ value, label: value }, ...options];
  const toggle = t(computed ? "picker.pick" : "picker.compute");
  return (
    <div className={css.row}>
      {computed ? (
        <CodeInput
          {...look}
          sort="text"
          value={value}
          onChange={(text) => {
            setAsked(true);
            onChange(text, "text");
          }}
        />
      ) : (
        <Select
          {...look}
          searchable
          clearable
          selectFirstOptionOnChange
          allowDeselect={false}
          comboboxProps={{ keepMounted: false, hideDetached: false }}
          clearButtonProps={{ "aria-label": t("picker.clear") }}
          nothingFoundMessage={options.length === 0 && none ? none : t("picker.nothing")}
          data={data}
          filter={({ search }) =>
            data.filter((one) => fold(`${one.label} ${one.value}`).includes(fold(search))).slice(0, maxShown)
          }
          value={value || null}
          onChange={(picked) => onChange(picked ?? "")}
          // The keyboard cannot reach the button that clears it.
          onBlur={({ target }) => value && target.value === "" && onChange("")}
        />
      )}
      {tools}
      {computable && (
        <ActionIcon
          aria-label={toggle}
          title={toggle}
          onClick={() => {
            setAsked(!computed);
            if (isComputed(value)) onChange("");
          }}
        >
          {computed ? <IconList size={16} aria-hidden /> : <IconBraces size={16} aria-hidden />}
        </ActionIcon>
      )}
    </div>
  );
}

export function PickField({
  options,
  none,
  computable,
  ...field
}: FieldProps & Pick<PickerProps, "options" | "none" | "computable">) {
  return (
    <Field<string> {...field}>
      {(value, set, look) => (
        <Picker {...look} {...{ options, none, computable }} value={asText(value)} onChange={set} />
      )}
    </Field>
  );
}

export const byName = ({ name }: { name: string }): ComboboxItem => ({ value: name, label: name });
