import { useT } from "./texts";
import css from "./trial.module.css";
import type { Standing } from "./types";
import { written } from "./values";

/** What the session and the contact hold now. */
export function Variables({ standing: { variables = {}, contact } }: { standing: Standing }) {
  const t = useT();
  const rows = [
    ...Object.entries(variables),
    ["contact.name", contact.name] as const,
    ...Object.entries(contact.fields ?? {}).map(([name, value]) => [`contact.fields.${name}`, value] as const),
    ...(contact.tags?.length ? [["contact.tags", contact.tags] as const] : []),
  ];
  return (
    <details className={css.variables} open>
      <summary>{t("variables")}</summary>
      <dl tabIndex={0}>
        {rows.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{written(value)}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
