import { TextInput } from "@mantine/core";
import { useState } from "react";
import type { Look } from "../form/Field";
import css from "../inspector.module.css";

interface Props extends Look {
  value: string;
  /** Why a name cannot be taken, if it cannot. */
  check(name: string): string | false;
  onCommit(name: string): void;
}

/** A name that others refer to. It changes on Enter or on leaving, since on the way it may spell somebody else's. */
export function CommitInput({ value, check, onCommit, ...look }: Props) {
  const [typed, setTyped] = useState<string>();
  const name = typed?.trim() ?? value;
  const fault = name !== value && check(name);
  function commit() {
    if (fault) return;
    setTyped(undefined);
    if (name !== value) onCommit(name);
  }
  return (
    <TextInput
      {...look}
      spellCheck={false}
      classNames={{ input: css.code }}
      error={fault || look.error}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={commit}
      data-name={value}
      onKeyDown={({ key }) => {
        if (key !== "Enter") return;
        commit();
        // What has a new name is drawn anew, which would leave the keyboard nowhere.
        requestAnimationFrame(() => {
          if (document.activeElement !== document.body) return;
          document.querySelector<HTMLElement>(`input[data-name="${CSS.escape(name)}"]`)?.focus();
        });
      }}
    />
  );
}
