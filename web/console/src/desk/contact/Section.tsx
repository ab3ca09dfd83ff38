import { IconChevronDown } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { readable } from "../content/loose";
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

/** A value of a flow, of any type. The parts of a structure get a line each. */
export function Datum({ name, value }: { name: string; value: unknown }) {
  const parts = typeof value === "object" && value !== null && !Array.isArray(value) ? Object.entries(value) : [];
  if (parts.length === 0) return <Fact name={name} value={readable(value) || "—"} />;
  return (
    <>
      <dt title={name}>{name}</dt>
      <dd className={css.structure}>
        <dl className={css.facts}>
          {parts.map(([part, inner]) => (
            <Fact key={part} name={part} value={readable(inner) || "—"} />
          ))}
        </dl>
      </dd>
    </>
  );
}
