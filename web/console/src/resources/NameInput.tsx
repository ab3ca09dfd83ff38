import { TextInput, type TextInputProps } from "@mantine/core";
import { Pair } from "../kit/Editor";
import { slug } from "../kit/text";
import { useT } from "../kit/texts";
import type { Form } from "../kit/useEditing";

interface Props<Values> {
  form: Form<Values>;
  isNew: boolean;
}

/** Others refer to a resource by its name, so that is chosen once. */
export function NameInput<Values extends { name: string }>({
  form,
  isNew,
  ...input
}: Props<Values> & Omit<TextInputProps, "form">) {
  const t = useT();
  const field = form.getInputProps("name");
  return (
    <TextInput
      label={t("fields.name")}
      description={t("fields.nameHint")}
      maxLength={64}
      autoCapitalize="none"
      spellCheck={false}
      readOnly={!isNew}
      variant={isNew ? "default" : "filled"}
      {...input}
      {...field}
      onChange={({ target }) =>
        field.onChange(target.value.normalize("NFD").replace(/\p{M}/gu, "").replace(/\s/g, "-"))
      }
    />
  );
}

/** What people call it, and a name that follows that until it is edited. */
export function TitleAndName<Values extends { name: string; title: string }>({
  form,
  isNew,
  example,
}: Props<Values> & { example: string }) {
  const t = useT();
  const title = form.getInputProps("title");
  const retitle = (text: string) => {
    if (isNew && form.values.name === slug(form.values.title)) form.getInputProps("name").onChange(slug(text));
    title.onChange(text);
  };
  return (
    <Pair>
      <TextInput
        label={t("fields.name")}
        description={t("fields.titleHint")}
        placeholder={example}
        {...title}
        onChange={(event) => retitle(event.target.value)}
      />
      <NameInput form={form} isNew={isNew} label={t("fields.identifier")} description={t("fields.identifierHint")} />
    </Pair>
  );
}
