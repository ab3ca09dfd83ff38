import { useMemo } from "react";
import { useStudio } from "../../builder/store";
import { NameInput } from "../expressions/NameInput";
import { isVariableName } from "../expressions/syntax";
import type { FieldProps } from "../form/Field";
import { useFindings } from "../form/findings";
import { Notes } from "../form/Notes";
import { useSetter, useValue } from "../form/scope";
import { asText } from "../form/tree";
import { useT } from "../texts";
import { Declare } from "./Declare";

export function useVariableNames(): string[] {
  const variables = useStudio(({ definition }) => definition.variables);
  return useMemo(() => Object.keys(variables ?? {}), [variables]);
}

/** Below a variable's name: why it cannot be one, or the offer to declare it. */
export function VariableAdvice({ name }: { name: string }) {
  const t = useT();
  if (!name || isVariableName(name)) return <Declare name={name} />;
  return <Notes findings={[{ path: [], level: "error", message: t("variable.badName") }]} />;
}

/** The variable that gets something. */
export function VariableField({ name, label, description }: FieldProps) {
  const t = useT();
  const value = asText(useValue(name));
  const set = useSetter<string>(name);
  const known = useVariableNames();
  const findings = useFindings(name).filter(({ variable }) => variable === undefined);
  return (
    <div>
      <NameInput
        {...{ label, description, known, value }}
        placeholder={t("variable.none")}
        error={value !== "" && !known.includes(value)}
        onChange={(typed) => set(typed, "name")}
      />
      <VariableAdvice name={value} />
      <Notes findings={findings} />
    </div>
  );
}
