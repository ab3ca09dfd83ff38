import { IconChevronDown, IconSparkles } from "@tabler/icons-react";
import { useT } from "../texts";
import css from "./conversation.module.css";

/** What a model made of a ticket, above its messages. It folds away. */
export function Summary({ text }: { text: string }) {
  const t = useT();
  return (
    <details className={css.summary} aria-label={t("ai.summary")} open>
      <summary>
        <IconSparkles size={14} />
        {t("ai.summary")}
        <span>{t("ai.caveat")}</span>
        <IconChevronDown size={15} />
      </summary>
      <p dir="auto">{text}</p>
    </details>
  );
}
