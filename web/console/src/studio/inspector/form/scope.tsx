import { createContext, type ReactNode, use, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { useStudio, useStudioStore } from "../../builder/store";
import type { Path } from "../../model/exits";
import { isEmpty, putAt, valueAt } from "./tree";

// Each field reads and writes its own place in the definition. So typing redraws that field alone,
// and no form can lose what it does not show.

/** A place, from the nearest `Within`. */
export type Name = string | number | Path;

const Scope = createContext<Path>([]);

export function usePath(name: Name = []): Path {
  const written = JSON.stringify(use(Scope).concat(name));
  return useMemo(() => JSON.parse(written), [written]);
}

export function Within({ name, children }: { name: Name; children: ReactNode }) {
  return <Scope value={usePath(name)}>{children}</Scope>;
}

/** The block whose form this is, if it is a block's. */
export function useBlockName(): string | undefined {
  const [first, name] = use(Scope);
  return first === "blocks" ? String(name) : undefined;
}

export function useValue<Value>(name: Name = []): Value | undefined {
  const path = usePath(name);
  return useStudio(({ definition }) => valueAt(definition, path) as Value | undefined);
}

/** Those of the fields that are there. */
export function usePresent<Field extends string>(fields: readonly Field[]): Field[] {
  const path = usePath();
  return useStudio(
    useShallow(({ definition }) => fields.filter((field) => valueAt(definition, [...path, field]) !== undefined)),
  );
}

/** `typed` names the input being typed in, whose changes are undone as one. */
export type Setter<Value> = (value: Value | undefined, typed?: string) => void;

/** An empty value deletes the field, unless it is required. */
export function useSetter<Value>(name: Name, required = false): Setter<Value> {
  const path = usePath(name);
  const store = useStudioStore();
  return (value, typed) =>
    store
      .getState()
      .change(
        (definition) => putAt(definition, path, !required && isEmpty(value) ? undefined : value),
        typed && JSON.stringify([path, typed]),
      );
}
