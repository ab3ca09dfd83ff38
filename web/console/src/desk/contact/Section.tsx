import { IconChevronDown } from "@tabler/icons-react";
import type { ReactNode } from "react";
import css from "./contact.module.css";

export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details className={css.section} open>
      <summary>
        {title}
        <IconChevronDown size={15} />
      </summary>
      {children}
    </details>
  );
}

/** A line of a list of facts. One with no value is left out. */
export function Fact({ name, value }: { name: string; value?: ReactNode }) {
  if (!value) return null;
  return (
    <>
      <dt title={name}>{name}</dt>
      <dd>{value}</dd>
    </>
  );
}
