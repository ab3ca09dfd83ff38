import { Autocomplete } from "@mantine/core";
import { useState } from "react";
import type { Look } from "../form/Field";
import css from "../inspector.module.css";
import { Suggestion } from "./CodeInput";
import { matching, useCompletions } from "./completions";

interface Props extends Look {
  value: string;
  onChange(value: string): void;
}

/** Picks a variable or something built in. A field of one, such as order.total, can be typed. */
export function ReferenceInput({ value, onChange, ...look }: Props) {
  // Until something is typed, all are on offer: the present value would hide the others.
  const [typed, setTyped] = useState<string>();
  const names = useCompletions().filter(({ code }) => !code.endsWith("()"));
  const offered = new Map((typed === undefined ? [] : matching(names, typed)).map((one) => [one.code, one]));
  return (
    <Autocomplete
      {...look}
      spellCheck={false}
      classNames={{ input: css.code }}
      comboboxProps={{ width: 320, position: "bottom-start", keepMounted: false }}
      data={[...offered.keys()]}
      filter={({ options }) => options}
      renderOption={({ option }) => <Suggestion code={option.value} hint={offered.get(option.value)?.hint ?? ""} />}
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
