import { Input } from "@mantine/core";
import type { ReactNode } from "react";
import { RemoveButton } from "../../../kit/RemoveButton";
import type { Values } from "../../model/definition";
import { NameInput } from "../expressions/NameInput";
import { AddButton } from "../form/layout";
import type { Setter } from "../form/scope";
import { useDraft } from "../form/useDraft";
import css from "../inspector.module.css";
import { useT } from "../texts";

interface Row {
  typed: string;
  /** What it is stored under: the last name typed that was neither blank nor another row's. */
  name?: string;
  value: unknown;
}

export interface Entry {
  label: string;
  value: unknown;
  onChange: Setter<unknown>;
}

export interface EntriesProps {
  label: string;
  add: string;
  value: Values | undefined;
  onChange: Setter<Values>;
  /** The value of a new row. */
  blank: unknown;
  /** Names to suggest, and what a name is called. */
  known?: string[];
  nameLabel?: string;
  /** Shows a row even while there is none. */
  required?: boolean;
  /** What goes below the row of that name. */
  below?(name: string): ReactNode;
  children(entry: Entry): ReactNode;
}

/** A map, as rows of a name and a value. */
export function Entries(props: EntriesProps) {
  const { label, add, value = {}, onChange, blank, known, required, below, children } = props;
  const t = useT();
  const { nameLabel = t("entries.name") } = props;
  const blankRow = { typed: "", value: blank };
  const [rows, setRows] = useDraft<Values, Row[]>(
    value,
    (stored) => {
      const read = Object.entries(stored).map(([name, value]) => ({ typed: name, name, value }));
      return required && read.length === 0 ? [blankRow] : read;
    },
    (shown) => Object.fromEntries(shown.flatMap(({ name, value }) => (name === undefined ? [] : [[name, value]]))),
    onChange,
  );
  return (
    <>
      {rows.map((row, i) => {
        const title = `${label} ${i + 1}`;
        const isTaken = (name: string) => rows.some((other) => other !== row && other.name === name);
        const rename = (typed: string) =>
          setRows(rows.with(i, { ...row, typed, name: typed && !isTaken(typed) ? typed : row.name }), `${i} name`);
        const fault = isTaken(row.typed) ? t("entries.twice") : row.name && !row.typed && t("entries.unnamed");
        return (
          <fieldset key={title} className={css.entry} aria-label={title}>
            <div className={css.row}>
              <NameInput
                aria-label={nameLabel}
                placeholder={nameLabel}
                known={known?.filter((name) => !isTaken(name))}
                error={Boolean(fault)}
                value={row.typed}
                onChange={rename}
              />
              <RemoveButton
                label={t("remove", { name: row.name ?? title })}
                onClick={() => setRows(rows.toSpliced(i, 1))}
              />
            </div>
            {fault && <Input.Error>{fault}</Input.Error>}
            {children({
              label: t("entries.value"),
              value: row.value,
              onChange: (value, typed) => setRows(rows.with(i, { ...row, value }), typed && `${i} ${typed}`),
            })}
            {row.name !== undefined && below?.(row.name)}
          </fieldset>
        );
      })}
      <AddButton onClick={() => setRows([...rows, blankRow])}>{add}</AddButton>
    </>
  );
}
