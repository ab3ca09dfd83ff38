import { Input } from "@mantine/core";
import type { ReactNode } from "react";
import type { Values } from "../../model/definition";
import { useFindings } from "../form/findings";
import { Notes, NotesOn } from "../form/Notes";
import { useSetter, useValue } from "../form/scope";
import css from "../inspector.module.css";
import { Entries, type EntriesProps } from "./Entries";
import { ValueInput } from "./ValueInput";
import { useVariableNames, VariableAdvice } from "./VariableField";

/** A label above what is not one input. */
export function Labelled({
  label,
  description,
  children,
}: {
  label: string;
  description?: string;
  children: ReactNode;
}) {
  return (
    <Input.Wrapper {...{ label, description }} labelElement="div" role="group" aria-label={label}>
      <div className={css.stack} data-described={Boolean(description)}>
        {children}
      </div>
    </Input.Wrapper>
  );
}

interface Props
  extends Pick<EntriesProps, "label" | "add" | "known" | "nameLabel" | "required">,
    Partial<Pick<EntriesProps, "blank" | "children">> {
  name: string;
  description?: string;
  /** The names are those of this flow's variables. */
  assigns?: boolean;
}

/** A map of values, such as `set` or `with`. */
export function ValuesField({ name, description, assigns, children, ...entries }: Props) {
  const value = useValue<Values>(name);
  const set = useSetter<Values>(name, entries.required);
  const variables = useVariableNames();
  return (
    <Labelled label={entries.label} description={description}>
      <Entries
        blank='""'
        known={assigns ? variables : undefined}
        {...entries}
        value={value}
        onChange={set}
        below={(key) => (assigns ? <Assigned field={name} variable={key} /> : <NotesOn name={[name, key]} />)}
      >
        {children ?? ((entry) => <ValueInput {...entry} />)}
      </Entries>
      <NotesOn name={name} />
    </Labelled>
  );
}

function Assigned({ field, variable }: { field: string; variable: string }) {
  const findings = useFindings([field, variable]).filter((finding) => finding.variable !== variable);
  return (
    <>
      <VariableAdvice name={variable} />
      <Notes findings={findings} />
    </>
  );
}
