import { Checkbox, TextInput } from "@mantine/core";
import { IconLock } from "@tabler/icons-react";
import { useState } from "react";
import { RemoveButton } from "../../../kit/RemoveButton";
import { useStudio } from "../../builder/store";
import type { Definition } from "../../model/definition";
import { isVariableName } from "../expressions/syntax";
import { CommitInput } from "../fields/CommitInput";
import { ValueInput } from "../fields/ValueInput";
import { Labelled } from "../fields/ValuesField";
import { useVariableNames } from "../fields/VariableField";
import { literalKinds } from "../fields/valueKinds";
import { Foldable } from "../form/Foldable";
import { AddButton } from "../form/layout";
import { NotesOn } from "../form/Notes";
import { useSetter, useValue, Within } from "../form/scope";
import { asText } from "../form/tree";
import css from "../inspector.module.css";
import { useT } from "../texts";
import { renameVariable } from "./renameVariable";

function setSensitive(definition: Definition, name: string, is: boolean): void {
  const names = [...(definition.sensitive ?? []).filter((one) => one !== name), ...(is ? [name] : [])];
  if (names.length > 0) definition.sensitive = names;
  else delete definition.sensitive;
}

export function Variables() {
  const t = useT();
  const names = useVariableNames();
  const sensitive = useValue<string[]>("sensitive") ?? [];
  const change = useStudio((studio) => studio.change);
  const [open, setOpen] = useState<string>();
  const [typed, setTyped] = useState("");
  const check = (name: string) =>
    isVariableName(name) ? names.includes(name) && t("variable.taken") : t("variable.badName");
  const wanted = typed.trim();
  const fault = wanted && check(wanted);
  function add() {
    if (!wanted || fault) return;
    change((definition) => {
      definition.variables = { ...definition.variables, [wanted]: "" };
    });
    setOpen(wanted);
    setTyped("");
  }
  // A name that is sensitive but not declared is a fault, and is listed so that it can be removed.
  const listed = [...new Set([...names, ...sensitive])];
  return (
    <>
      {listed.map((name) => (
        <Variable
          key={name}
          {...{ name, check }}
          isSensitive={sensitive.includes(name)}
          open={name === open}
          onOpen={setOpen}
        />
      ))}
      <NotesOn name="sensitive" />
      <div className={css.row} data-top>
        <TextInput
          aria-label={t("variable.new")}
          placeholder={t("variable.new")}
          spellCheck={false}
          error={fault}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={({ key }) => key === "Enter" && add()}
        />
        <AddButton h={36} disabled={!wanted || Boolean(fault)} onClick={add}>
          {t("variable.add")}
        </AddButton>
      </div>
    </>
  );
}

interface Props {
  name: string;
  isSensitive: boolean;
  open: boolean;
  onOpen(name: string | undefined): void;
  check(name: string): string | false;
}

function Variable({ name, isSensitive, open, onOpen, check }: Props) {
  const t = useT();
  const change = useStudio((studio) => studio.change);
  const first = useValue(["variables", name]);
  const setFirst = useSetter(["variables", name], true);
  const remove = () =>
    change((definition) => {
      delete definition.variables?.[name];
      if (Object.keys(definition.variables ?? {}).length === 0) delete definition.variables;
      if (isSensitive) setSensitive(definition, name, false);
    });
  function rename(to: string) {
    change((definition) => renameVariable(definition, name, to));
    onOpen(to);
  }
  const heading = (
    <>
      <b className={css.code}>{name}</b>
      {isSensitive && <IconLock size={14} aria-label={t("variable.sensitive")} />}
      {!open && <span>{asText(first)}</span>}
    </>
  );
  return (
    <Within name={["variables", name]}>
      <Foldable
        label={name}
        heading={heading}
        tools={<RemoveButton label={t("remove", { name })} onClick={remove} />}
        open={open}
        onOpen={(is) => onOpen(is ? name : undefined)}
      >
        <CommitInput
          label={t("entries.name")}
          description={t("variable.renameHint")}
          value={name}
          check={check}
          onCommit={rename}
        />
        <Labelled label={t("variable.first")}>
          <ValueInput label={t("variable.first")} kinds={literalKinds} value={first} onChange={setFirst} />
        </Labelled>
        <Checkbox
          label={t("variable.sensitive")}
          description={t("variable.sensitiveHint")}
          checked={isSensitive}
          onChange={({ target }) => change((definition) => setSensitive(definition, name, target.checked))}
        />
      </Foldable>
    </Within>
  );
}
