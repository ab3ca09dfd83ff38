import { Autocomplete } from "@mantine/core";
import { useState } from "react";
import type { Look } from "../form/Field";
import css from "../inspector.module.css";
import { Suggestion } from "./CodeInput";
import { type Completion, matching, useCompletions } from "./completions";

interface Props extends Look {
  value: string;
  onChange(name: string): void;
}

/** A name that is typed, or picked from those known. */
export function NameInput({ known = [], value, onChange, ...look }: Props & { known?: (string | Completion)[] }) {
  // Until something is typed, all are on offer: the present value would hide the others.
  const [typed, setTyped] = useState<string>();
  const all = () => known.map((one) => (typeof one === "string" ? { code: one, hint: "" } : one));
  const hints = new Map((typed === undefined ? [] : matching(all(), typed)).map(({ code, hint }) => [code, hint]));
  return (
    <Autocomplete
      {...look}
      spellCheck={false}
      classNames={{ input: css.code }}
      comboboxProps={{ width: 320, position: "bottom-start", keepMounted: false }}
      data={[...hints.keys()]}
      filter={({ options }) => options}
      renderOption={({ option }) => <Suggestion code={option.value} hint={hints.get(option.value) ?? ""} />}
      value={value}
      onFocus={() => setTyped("")}
      onBlur={() => setTyped(undefined)}
      onChange={(next) => {
        setTyped(next);
        onChange(next);
      }}
    />
  );
}

/** A variable or something built in. A field of one, such as order.total, can be typed. */
export function ReferenceInput(props: Props) {
  return <NameInput {...props} known={useCompletions().filter(({ code }) => !code.endsWith("()"))} />;
}
