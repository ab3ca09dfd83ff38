import { Textarea, type TextareaProps } from "@mantine/core";
import { useT } from "./texts";
import css from "./trial.module.css";
import { read } from "./values";

/** What another system says. It warns of JSON with a slip in it, which would pass for text. */
export function AnswerInput({ value, ...field }: TextareaProps & { value: string }) {
  const t = useT();
  const broken = /^\s*[[{]/.test(value) && read(value) === value;
  return (
    <Textarea
      description={t("tools.bodyHint")}
      error={broken && t("tools.notJSON")}
      classNames={{ input: css.code }}
      resize="vertical"
      rows={3}
      value={value}
      {...field}
    />
  );
}
