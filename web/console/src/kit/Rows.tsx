import { Button, Input } from "@mantine/core";
import { randomId } from "@mantine/hooks";
import { IconPlus } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { type Faults, required } from "./checks";
import { RemoveButton } from "./RemoveButton";
import classes from "./rows.module.css";
import { texts, useT } from "./texts";
import type { Form } from "./useEditing";

// A map is edited as a list of rows, so that a name can be changed, or be empty for a while.

interface Row {
  key: string;
  name: string;
}

/** The class of a cell that takes a line to itself. */
export const wideCell = classes.wide;

export function toRows<Value, Fields>(map: Record<string, Value> | undefined, fields: (value: Value) => Fields) {
  return Object.entries(map ?? {}).map(([name, value]) => ({ ...fields(value), key: randomId(), name }));
}

export function fromRows<Item extends Row>(rows: Item[], value: (fields: Omit<Item, keyof Row>) => unknown) {
  return Object.fromEntries(rows.map(({ key, name, ...fields }) => [name.trim(), value(fields)]));
}

/** A row with no name, or with another's, would be lost in the map. */
export function checkRows(path: string, rows: Row[]): Faults {
  const names = rows.map(({ name }) => name.trim());
  return Object.fromEntries(
    names.map((name, i) => [`${path}.${i}.name`, required(name) || (names.indexOf(name) < i && texts("faults.twice"))]),
  );
}

interface Props<Values, Item> {
  form: Form<Values>;
  path: string;
  label: string;
  description?: string;
  /** What can be added: each button's label, and the row that it makes. */
  add: Record<string, Omit<Item, "key">>;
  rows: Item[];
  /** Sets each row in a box, for rows of several lines. */
  boxed?: boolean;
  children(path: string, row: Item): ReactNode;
}

export function Rows<Values, Item extends { key: string }>(props: Props<Values, Item>) {
  const { form, path, label, description, add, rows, boxed, children } = props;
  const t = useT();
  return (
    <Input.Wrapper
      {...{ label, description }}
      labelElement="div"
      role="group"
      aria-label={label}
      error={form.errors[path]}
    >
      {rows.map((row, i) => (
        <div key={row.key} className={classes.row} data-boxed={boxed}>
          <div className={classes.cells}>{children(`${path}.${i}`, row)}</div>
          <RemoveButton
            label={t("fields.remove", { name: `${label} ${i + 1}` })}
            onClick={() => form.removeListItem(path as never, i)}
          />
        </div>
      ))}
      <div className={classes.adders}>
        {Object.entries(add).map(([text, blank]) => (
          <Button
            key={text}
            variant="default"
            size="xs"
            leftSection={<IconPlus size={14} aria-hidden />}
            onClick={() => form.insertListItem(path as never, { ...blank, key: randomId() } as never)}
          >
            {text}
          </Button>
        ))}
      </div>
    </Input.Wrapper>
  );
}
