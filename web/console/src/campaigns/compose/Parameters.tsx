import { ActionIcon, Menu, TextInput } from "@mantine/core";
import { IconBraces } from "@tabler/icons-react";
import { useRef } from "react";
import { type Blank, blanksOf, type Layout } from "../../desk/templates/template";
import type { Settings } from "../api";
import { useT } from "../texts";
import type { PartProps } from "./TemplateFields";

type Part = "header" | "body" | "buttons";

/** Where the API keeps a blank's expression. */
function placeOf(blank: Blank, layout: Layout): [Part, number] {
  if (blank.place === "button") return ["buttons", Number(blank.key.split(".")[1])];
  const peers = blanksOf(layout).filter(({ place }) => place === blank.place);
  return [blank.place, peers.findIndex(({ key }) => key === blank.key)];
}

export function isFilled({ parameters = {} }: Settings, layout: Layout): boolean {
  const texts = blanksOf(layout)
    .map((blank) => placeOf(blank, layout))
    .map(([part, index]) => parameters[part]?.[index]);
  return [...texts, ...(layout.headerKind ? [parameters.headerMedia] : [])].every((text) => text?.trim());
}

/** One field for each blank of the template. */
export function Parameters({ settings, change, layout, columns }: PartProps & { layout: Layout; columns: string[] }) {
  const t = useT();
  const { parameters = {} } = settings;
  return (
    <>
      {layout.headerKind && (
        <Expression
          label={t("parameters.media")}
          placeholder="https://"
          columns={columns}
          value={parameters.headerMedia ?? ""}
          onChange={(headerMedia) => change({ parameters: { ...parameters, headerMedia } })}
        />
      )}
      {blanksOf(layout).map((blank) => {
        const [part, index] = placeOf(blank, layout);
        const texts = parameters[part] ?? [];
        const length = Math.max(texts.length, index + 1);
        return (
          <Expression
            key={blank.key}
            label={t(`parameters.${blank.place}`, { name: part === "buttons" ? blank.name : `{{${blank.name}}}` })}
            placeholder={t("parameters.placeholder")}
            columns={columns}
            value={texts[index] ?? ""}
            onChange={(text) => {
              const all = Array.from({ length }, (_, at) => (at === index ? text : (texts[at] ?? "")));
              change({ parameters: { ...parameters, [part]: all } });
            }}
          />
        );
      })}
    </>
  );
}

interface ExpressionProps {
  label: string;
  placeholder: string;
  columns: string[];
  value: string;
  onChange(value: string): void;
}

function Expression({ columns, value, onChange, ...field }: ExpressionProps) {
  const t = useT();
  const input = useRef<HTMLInputElement>(null);
  const item = (label: string, expression: string) => (
    <Menu.Item
      key={expression}
      onClick={() => {
        const { selectionStart: from, selectionEnd: to } = input.current ?? {};
        onChange(`${value.slice(0, from ?? undefined)}{{ ${expression} }}${value.slice(to ?? value.length)}`);
      }}
    >
      {label}
    </Menu.Item>
  );
  const menu = (
    <Menu position="bottom-end">
      <Menu.Target>
        <ActionIcon variant="subtle" aria-label={t("parameters.insert")} title={t("parameters.insert")}>
          <IconBraces size={16} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown mah={320} style={{ overflowY: "auto" }}>
        {columns.length > 0 && <Menu.Label>{t("parameters.columns")}</Menu.Label>}
        {columns.map((key) => item(key, /^[a-z_]\w*$/.test(key) ? `row.${key}` : `row[${JSON.stringify(key)}]`))}
        <Menu.Label>{t("parameters.contact")}</Menu.Label>
        {item(t("parameters.contactName"), "contact.name")}
        {item(t("parameters.contactPhone"), "contact.phone")}
      </Menu.Dropdown>
    </Menu>
  );
  return (
    <TextInput
      {...field}
      ref={input}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      rightSection={menu}
    />
  );
}
