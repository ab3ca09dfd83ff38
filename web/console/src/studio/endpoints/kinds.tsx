import type { ComponentType } from "react";
import { ToolCall } from "../inspector/actions/ToolFields";
import { CheckField, PlainField, TextField } from "../inspector/fields/plain";
import { ValuesField } from "../inspector/fields/ValuesField";
import { More } from "../inspector/form/layout";
import { Within } from "../inspector/form/scope";
import { useT } from "./texts";
import type { en } from "./texts/en";

export type Kinds = {
  /** The one field of a step of this kind. */
  field: keyof typeof en.kinds;
  blank: unknown;
  Fields: ComponentType;
  /** It answers the request, and so may defer work. */
  answers?: boolean;
}[];

export const stepKinds: Kinds = [
  { field: "show", blank: { screen: "" }, Fields: Show, answers: true },
  { field: "tool", blank: { name: "" }, Fields: Lookup },
  { field: "set", blank: {}, Fields: Naming },
  { field: "error", blank: "", Fields: () => <Said name="error" />, answers: true },
  { field: "finish", blank: {}, Fields: Finish, answers: true },
  { field: "refuse", blank: "", Fields: () => <Said name="refuse" />, answers: true },
];

export const deferredKinds: Kinds = [
  { field: "tool", blank: { name: "" }, Fields: Call },
  { field: "recordEvent", blank: { name: "" }, Fields: Occurrence },
  { field: "event", blank: { key: "" }, Fields: Outside },
];

function Show() {
  const t = useT();
  return (
    <Within name="show">
      <PlainField code required name="screen" label={t("fields.screen")} />
      <ValuesField name="data" label={t("fields.data")} add={t("fields.addValue")} />
    </Within>
  );
}

function Lookup() {
  const t = useT();
  return (
    <Within name="tool">
      <ToolCall />
      <PlainField code name="save" label={t("fields.save")} description={t("fields.saveHint")} />
      <More label={t("fields.failing")} fields={["optional", "errorMessage"]}>
        <CheckField name="optional" label={t("fields.optional")} />
        <PlainField name="errorMessage" label={t("fields.ownError")} />
      </More>
    </Within>
  );
}

function Naming() {
  const t = useT();
  return <ValuesField required name="set" label={t("fields.values")} add={t("fields.addValue")} />;
}

function Said({ name }: { name: "error" | "refuse" }) {
  const t = useT();
  return <TextField required name={name} label={t("fields.text")} description={t(`fields.${name}Hint`)} />;
}

function Finish() {
  const t = useT();
  return (
    <Within name="finish">
      <ValuesField name="params" label={t("fields.params")} add={t("fields.addValue")} />
    </Within>
  );
}

function Call() {
  return (
    <Within name="tool">
      <ToolCall />
    </Within>
  );
}

function Occurrence() {
  const t = useT();
  return (
    <Within name="recordEvent">
      <TextField required name="name" label={t("fields.event")} />
      <ValuesField name="properties" label={t("fields.values")} add={t("fields.addValue")} />
    </Within>
  );
}

function Outside() {
  const t = useT();
  return (
    <Within name="event">
      <TextField required name="key" label={t("fields.key")} description={t("fields.keyHint")} />
      <ValuesField name="data" label={t("fields.values")} add={t("fields.addValue")} />
    </Within>
  );
}
