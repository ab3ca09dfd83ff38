import { useCallback } from "react";
import { fill } from "../../../../shared/dom";
import { formatted } from "../../../../shared/text";
import css from "./content.module.css";

/** Text with WhatsApp's marks and its links, drawn by the same code as in the widget: never as markup. */
export function RichText({ text }: { text: string }) {
  const draw = useCallback(
    (element: HTMLElement | null) => {
      if (element) fill(element, ...formatted(text));
    },
    [text],
  );
  return <div ref={draw} dir="auto" className={css.text} />;
}
