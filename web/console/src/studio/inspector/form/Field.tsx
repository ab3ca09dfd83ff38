import { type ReactNode, useId } from "react";
import { useFindings } from "./findings";
import { Notes } from "./Notes";
import { type Name, type Setter, useSetter, useValue } from "./scope";

export interface FieldProps {
  name: Name;
  /** Left out of the screen, but not from a screen reader, if `bare`. */
  label: string;
  bare?: boolean;
  description?: string;
  placeholder?: string;
  /** Stays in the flow while it is empty. */
  required?: boolean;
  autoFocus?: boolean;
}

/** What every one of Mantine's inputs takes. */
export interface Look {
  label?: string;
  "aria-label"?: string;
  "aria-errormessage"?: string;
  description?: string;
  placeholder?: string;
  error?: boolean;
  autoFocus?: boolean;
}

interface Props<Value> extends FieldProps {
  children(value: Value | undefined, set: Setter<Value>, look: Look): ReactNode;
}

/** Binds an input to its place in the flow, and puts below it what was found there. */
export function Field<Value>({ name, label, bare, required, children, ...rest }: Props<Value>) {
  const id = useId();
  const value = useValue<Value>(name);
  const set = useSetter<Value>(name, required);
  const findings = useFindings(name);
  const error = findings.some(({ level }) => level === "error");
  const look = { ...rest, [bare ? "aria-label" : "label"]: label, error, "aria-errormessage": error ? id : undefined };
  return (
    <div>
      {children(value, set, look)}
      <Notes id={id} findings={findings} />
    </div>
  );
}
