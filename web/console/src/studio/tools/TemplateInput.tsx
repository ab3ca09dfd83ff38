import { ActionIcon, Menu, Textarea, TextInput } from "@mantine/core";
import { IconBraces } from "@tabler/icons-react";
import { useRef } from "react";
import { Rows } from "../../kit/Rows";
import { nameSecret } from "./auth";
import { type Pair, placeholder, validName } from "./placeholders";
import { useT } from "./texts";
import classes from "./tools.module.css";
import { secretsOf, type ToolForm } from "./values";

interface Props {
  form: ToolForm;
  path: string;
  label?: string;
  "aria-label"?: string;
  description?: string;
  placeholder?: string;
  multiline?: boolean;
}

/** A text in which a parameter or a secret can be put, at the cursor. */
export function TemplateInput({ form, path, multiline, ...input }: Props) {
  const t = useT();
  const element = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const field = form.getInputProps(path);
  const secrets = Object.keys(secretsOf(form.values));
  const parameters = form.values.parameters.map(({ name }) => name.trim()).filter((name) => validName.test(name));

  function insert(name: string) {
    const box = element.current;
    if (!box) return;
    box.setRangeText(placeholder(name), box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    field.onChange(box.value);
    box.focus();
  }

  const menu = (
    <Menu position="bottom-end" returnFocus={false}>
      <Menu.Target>
        <ActionIcon aria-label={t("insert.title")} title={t("insert.title")}>
          <IconBraces size={16} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{t(parameters.length > 0 ? "parameters.title" : "insert.noParameters")}</Menu.Label>
        {[...new Set(parameters)].map((name) => (
          <Menu.Item key={name} onClick={() => insert(name)}>
            {name}
          </Menu.Item>
        ))}
        <Menu.Label>{t("insert.secrets")}</Menu.Label>
        {secrets.map((name) => (
          <Menu.Item key={name} onClick={() => insert(`secrets.${name}`)}>
            {name}
          </Menu.Item>
        ))}
        <Menu.Item onClick={() => insert(`secrets.${nameSecret("header", secrets)}`)}>
          {t("insert.newSecret")}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
  const shared = { ...input, ...field, ref: element, rightSection: menu, spellCheck: false, autoCapitalize: "none" };
  return multiline ? (
    <Textarea
      {...shared}
      autosize
      minRows={5}
      maxRows={20}
      classNames={{ input: classes.code, section: classes.top }}
    />
  ) : (
    <TextInput {...shared} />
  );
}

interface PairsProps {
  form: ToolForm;
  path: string;
  rows: Pair[];
  label: string;
  description?: string;
  add: string;
}

/** Names, each with a value that may hold placeholders. */
export function Pairs({ add, ...list }: PairsProps) {
  const t = useT();
  const { form } = list;
  return (
    <Rows {...list} add={{ [add]: { name: "", value: "" } }}>
      {(path) => (
        <>
          <TextInput aria-label={t("name")} placeholder={t("name")} {...form.getInputProps(`${path}.name`)} />
          <TemplateInput form={form} path={`${path}.value`} aria-label={t("value")} placeholder={t("value")} />
        </>
      )}
    </Rows>
  );
}
