import { Text } from "@mantine/core";
import { useResources } from "../../../resources/api";
import type { Values } from "../../model/definition";
import { BlockField } from "../fields/BlockField";
import { Entries } from "../fields/Entries";
import { byName, PickField } from "../fields/Picker";
import { ExpressionField } from "../fields/plain";
import { ValueInput } from "../fields/ValueInput";
import { Labelled, ValuesField } from "../fields/ValuesField";
import { VariableField } from "../fields/VariableField";
import type { Kind } from "../fields/valueKinds";
import { useFindings } from "../form/findings";
import { More } from "../form/layout";
import { Notes, NotesOn } from "../form/Notes";
import { useSetter, useValue } from "../form/scope";
import { asText } from "../form/tree";
import { useT } from "../texts";

interface Parameter {
  type?: string;
  description?: string;
  required?: boolean;
  default?: unknown;
}

const kindOfType: Record<string, Kind> = {
  number: "number",
  integer: "number",
  boolean: "boolean",
  object: "variable",
  array: "variable",
};

/** Which tool, and what it is called with. */
export function ToolCall() {
  const t = useT();
  const tools = useResources("Tool").data;
  const name = useValue<string>("name");
  const spec = tools?.find((tool) => tool.name === name)?.spec;
  return (
    <>
      <PickField
        name="name"
        required
        label={t("tool.name")}
        placeholder={t("picker.choose")}
        none={t("tool.none")}
        options={tools?.map(byName) ?? []}
      />
      {spec?.description && (
        <Text fz="xs" c="dimmed">
          {spec.description}
        </Text>
      )}
      {spec && <Arguments parameters={spec.parameters ?? {}} />}
      {tools && name && !spec && <ValuesField name="with" label={t("tool.with")} add={t("value.add")} />}
    </>
  );
}

export function ToolFields() {
  const t = useT();
  return (
    <>
      <ToolCall />
      <VariableField name="save" label={t("tool.save")} />
      <BlockField name="onError" label={t("ways.onError")} placeholder={t("ways.onErrorDefault")} />
      <More fields={["pick", "saveStatus"]}>
        <ExpressionField
          name="pick"
          local={{ code: "result", hint: t("tool.result") }}
          label={t("tool.pick")}
          description={t("tool.pickHint")}
          placeholder="result"
        />
        <VariableField name="saveStatus" label={t("tool.saveStatus")} description={t("tool.saveStatusHint")} />
      </More>
    </>
  );
}

function Arguments({ parameters }: { parameters: Record<string, Parameter> }) {
  const t = useT();
  const given = useValue<Values>("with") ?? {};
  const set = useSetter<Values>("with");
  const isAskedFor = ([name]: [string, unknown]) => Object.hasOwn(parameters, name);
  const asked = Object.fromEntries(Object.entries(given).filter(isAskedFor));
  const strays = Object.entries(given).filter((entry) => !isAskedFor(entry));
  const requiredFirst = Object.entries(parameters).sort(([, a], [, b]) => Number(!a.required) - Number(!b.required));
  function give(name: string, value: unknown, typed?: string) {
    const entries = Object.entries({ ...given, [name]: value }).filter(([, one]) => one !== undefined);
    set(Object.fromEntries(entries), typed && `${name} ${typed}`);
  }
  return (
    <>
      {requiredFirst.map(([name, parameter]) => (
        <Argument
          key={name}
          {...{ name, parameter }}
          value={Object.hasOwn(given, name) ? given[name] : undefined}
          onChange={(value, typed) => give(name, value, typed)}
        />
      ))}
      {strays.length > 0 && (
        <Labelled label={t("tool.strays")}>
          <Entries
            label={t("tool.with")}
            add={t("value.add")}
            blank='""'
            known={Object.keys(parameters)}
            value={Object.fromEntries(strays)}
            onChange={(rest, typed) => set({ ...rest, ...asked }, typed)}
            below={(name) => <NotesOn name={["with", name]} />}
          >
            {(entry) => <ValueInput {...entry} />}
          </Entries>
        </Labelled>
      )}
    </>
  );
}

interface ArgumentProps {
  name: string;
  parameter: Parameter;
  value: unknown;
  onChange(value: unknown, typed?: string): void;
}

function Argument({ name, parameter, value, onChange }: ArgumentProps) {
  const t = useT();
  const findings = useFindings(["with", name]);
  const { type = "string", description, required, default: usual } = parameter;
  const said = typeof usual === "boolean" ? t(usual ? "value.yes" : "value.no") : asText(usual);
  const fallback = usual === undefined ? t("tool.optional") : t("tool.default", { value: said });
  return (
    <Labelled label={name} description={description}>
      <ValueInput
        {...{ value, onChange }}
        label={name}
        optional={kindOfType[type] ?? "text"}
        placeholder={required ? t("tool.required") : fallback}
        error={findings.some(({ level }) => level === "error")}
      />
      <Notes findings={findings} />
    </Labelled>
  );
}
