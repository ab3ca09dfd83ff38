import { diffWordsWithSpace } from "diff";
import { useT } from "./texts";
import css from "./trial.module.css";

/** Past this many edits two texts have little in common, and are shown whole. */
const maxEditLength = 200;

/** What the bot did before and what it does now, a line for each thing, with the words that differ marked. */
export function Comparison({ before, now }: { before: string[]; now: string[] }) {
  const t = useT();
  const [was, is] = [before.join("\n"), now.join("\n")];
  const parts = diffWordsWithSpace(was, is, { maxEditLength }) ?? [
    { value: was, removed: true, added: false },
    { value: is, removed: false, added: true },
  ];
  return (
    <dl className={css.comparison}>
      <dt>{t("comparison.before")}</dt>
      <dd dir="auto">
        {parts.map(({ value, added, removed }, index) => !added && (removed ? <del key={index}>{value}</del> : value))}
        {!was && <i>{t("comparison.nothing")}</i>}
      </dd>
      <dt>{t("comparison.now")}</dt>
      <dd dir="auto">
        {parts.map(({ value, added, removed }, index) => !removed && (added ? <ins key={index}>{value}</ins> : value))}
        {!is && <i>{t("comparison.nothing")}</i>}
      </dd>
    </dl>
  );
}
