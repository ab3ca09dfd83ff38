import { ActionIcon, Button, type ButtonProps, Menu } from "@mantine/core";
import {
  IconArrowDown,
  IconArrowUp,
  IconChevronRight,
  IconCopy,
  IconDots,
  IconPlus,
  IconTrash,
} from "@tabler/icons-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { useStudio } from "../../builder/store";
import css from "../inspector.module.css";
import { useT } from "../texts";
import { useFindingsInside } from "./findings";
import { usePath } from "./scope";
import { valueAt } from "./tree";
import type { List } from "./useList";

interface SectionProps {
  title: string;
  hint?: string;
  /** Only a screen reader gets the title. */
  untitled?: boolean;
  children: ReactNode;
}

export function Section({ title, hint, untitled, children }: SectionProps) {
  return (
    <section className={css.section} aria-label={title}>
      {!untitled && (
        <header>
          <h3>{title}</h3>
          {hint && <p>{hint}</p>}
        </header>
      )}
      {children}
    </section>
  );
}

/** Fields that belong together. `tools` stand at the end of its title. */
export function Box({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) {
  return (
    <fieldset className={css.box} aria-label={title}>
      <header>
        <h4>{title}</h4>
        {tools}
      </header>
      {children}
    </fieldset>
  );
}

/** Fields side by side. */
export function Pair({ children }: { children: ReactNode }) {
  return <div className={css.pair}>{children}</div>;
}

interface MoreProps {
  label?: string;
  /** What is inside. It starts open if one of them is in use, and opens when one has a finding. */
  fields: string[];
  /** It starts open in any case. */
  opened?: boolean;
  children: ReactNode;
}

export function More({ label, fields, opened = false, children }: MoreProps) {
  const t = useT();
  const path = usePath();
  const used = useStudio(({ definition }) =>
    fields.some((field) => valueAt(definition, [...path, field]) !== undefined),
  );
  const wanted = useFindingsInside(fields).length > 0 || used;
  const [{ open, was }, setState] = useState({ open: opened || wanted, was: wanted });
  if (wanted !== was) setState({ open: open || wanted, was: wanted });
  return (
    <>
      <button
        type="button"
        className={`${css.more} mantine-focus-auto`}
        aria-expanded={open}
        onClick={() => setState({ open: !open, was })}
      >
        <IconChevronRight size={14} aria-hidden />
        {label ?? t("more")}
      </button>
      {open && children}
    </>
  );
}

export function AddButton({ className, ...props }: ButtonProps & ComponentProps<"button">) {
  return (
    <Button
      className={[css.add, className].join(" ")}
      variant="default"
      size="compact-sm"
      fz="xs"
      leftSection={<IconPlus size={14} aria-hidden />}
      {...props}
    />
  );
}

interface ItemProps {
  list: Omit<List<unknown>, "add">;
  index: number;
  /** What the item is called. */
  name: string;
  /** Leaves out Duplicate, where a copy would only clash with its original. */
  unique?: boolean;
  children?: ReactNode;
}

/** What can be done to an item of a list. */
export function ItemMenu({ list, index, name, unique, children }: ItemProps) {
  const t = useT();
  return (
    <Menu hideDetached={false} position="bottom-end">
      <Menu.Target>
        <ActionIcon aria-label={t("item.menu", { name })}>
          <IconDots size={16} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {children}
        <Menu.Item
          leftSection={<IconArrowUp size={16} aria-hidden />}
          disabled={index === 0}
          onClick={() => list.move(index, index - 1)}
        >
          {t("item.up")}
        </Menu.Item>
        <Menu.Item
          leftSection={<IconArrowDown size={16} aria-hidden />}
          disabled={index === list.keys.length - 1}
          onClick={() => list.move(index, index + 1)}
        >
          {t("item.down")}
        </Menu.Item>
        {!unique && (
          <Menu.Item leftSection={<IconCopy size={16} aria-hidden />} onClick={() => list.duplicate(index)}>
            {t("item.duplicate")}
          </Menu.Item>
        )}
        <Menu.Item color="red" leftSection={<IconTrash size={16} aria-hidden />} onClick={() => list.remove(index)}>
          {t("item.remove")}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
