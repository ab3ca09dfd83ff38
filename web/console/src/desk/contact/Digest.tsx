import { useFormat } from "../../i18n";
import { useT } from "../texts";
import css from "./contact.module.css";
import { Section } from "./Section";

/** A contact's summary: those of its latest tickets, each after its day. `except` is on the screen already. */
export function Digest({ summary, except }: { summary: string; except?: string }) {
  const t = useT();
  const format = useFormat();
  const parts = summary
    .split(/\n\n(?=\d{4}-\d\d-\d\d: )/)
    .map((part) => /^(?:(\d{4}-\d\d-\d\d): )?(.*)$/s.exec(part) ?? [])
    .filter(([, , text]) => text !== except);
  if (parts.length === 0) return null;
  return (
    <Section title={t("contact.summary")}>
      {parts.map(([part, day, text]) => (
        <p key={part} className={css.digest} dir="auto">
          {day && <time dateTime={day}>{format.date(`${day}T12:00`)}</time>}
          {text}
        </p>
      ))}
    </Section>
  );
}
