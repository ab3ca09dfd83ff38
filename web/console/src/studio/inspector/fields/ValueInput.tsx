import { NativeSelect, Textarea } from "@mantine/core";
import { RemoveButton } from "../../../kit/RemoveButton";
import type { Values } from "../../model/definition";
import { CodeInput } from "../expressions/CodeInput";
import { expressionToText, textToExpression } from "../expressions/joinedText";
import { ReferenceInput } from "../expressions/NameInput";
import type { Look } from "../form/Field";
import { AddButton } from "../form/layout";
import type { Setter } from "../form/scope";
import { useDraft } from "../form/useDraft";
import css from "../inspector.module.css";
import { useT } from "../texts";
import { Entries } from "./Entries";
import { NumberBox } from "./plain";
import { convert, isLiteral, type Kind, kindOf, literalKinds, valueKinds } from "./valueKinds";

interface Props {
  /** For a screen reader. */
  label: string;
  value: unknown;
  onChange: Setter<unknown>;
  kinds?: Kind[];
  /** An input that is left empty gives undefined, and has this kind to begin with. */
  optional?: Kind;
  placeholder?: string;
  error?: boolean;
}

/** A value of any kind, without the quotes and brackets that it is written with. */
export function ValueInput({ label, value, onChange, kinds = valueKinds, optional, placeholder, error }: Props) {
  const t = useT();
  // The kind is not swapped under somebody's hands when what they type passes for another, as `a` on the way to `a + 1`.
  const [{ kind }, setChosen] = useDraft<unknown, { kind: Kind; value: unknown }>(
    value,
    () => ({ value, kind: value === undefined && optional ? optional : kindOf(value, kinds) }),
    (chosen) => (optional && chosen.value === "" ? undefined : chosen.value),
    onChange,
  );
  const look = { "aria-label": label, placeholder, error };
  const source = typeof value === "string" ? value : "";
  const type = (next: unknown) => setChosen({ kind, value: next }, "value");
  function choose(next: Kind) {
    const first = convert(value, next, kinds);
    const isBlank = first === '""' || (first === 0 && value === undefined);
    setChosen({ kind: next, value: optional && isBlank ? undefined : first });
  }
  return (
    <div className={css.value}>
      <NativeSelect
        aria-label={t("value.kindOf", { name: label })}
        data={[...new Set([...kinds, kind])].map((one) => ({ value: one, label: t(`value.kinds.${one}`) }))}
        value={kind}
        onChange={({ target }) => choose(target.value as Kind)}
      />
      {kind === "text" && isLiteral(kinds) && (
        <Textarea {...look} autosize maxRows={8} value={source} onChange={({ target }) => type(target.value)} />
      )}
      {kind === "text" && !isLiteral(kinds) && (
        <JoinedText {...look} source={source} blank={optional ? "" : '""'} onChange={type} />
      )}
      {kind === "number" && (
        <NumberBox {...look} blank={optional ? undefined : 0} value={value as number | undefined} onChange={type} />
      )}
      {kind === "boolean" && (
        <NativeSelect
          aria-label={label}
          data={[
            ...(optional ? [{ value: "", label: placeholder ?? "" }] : []),
            { value: "true", label: t("value.yes") },
            { value: "false", label: t("value.no") },
          ]}
          value={String(value ?? "")}
          onChange={({ target }) => type(target.value && target.value === "true")}
        />
      )}
      {kind === "variable" && <ReferenceInput {...look} value={source} onChange={type} />}
      {kind === "expression" && <CodeInput {...look} sort="expression" value={source} onChange={type} />}
      {kind === "list" && <Items label={label} items={(value as unknown[] | undefined) ?? []} onChange={onChange} />}
      {kind === "map" && (
        <div className={css.nested}>
          <Entries
            label={label}
            add={t("value.addField")}
            value={value as Values | undefined}
            onChange={onChange}
            blank=""
          >
            {(entry) => <ValueInput {...entry} kinds={literalKinds} />}
          </Entries>
        </div>
      )}
    </div>
  );
}

interface JoinedProps extends Look {
  source: string;
  /** What no text is stored as. */
  blank: string;
  onChange(source: string): void;
}

function JoinedText({ source, blank, onChange, ...look }: JoinedProps) {
  const [text, setText] = useDraft(
    source,
    (stored) => expressionToText(stored) ?? "",
    (shown) => (shown ? textToExpression(shown) : blank),
    onChange,
  );
  return <CodeInput {...look} sort="text" value={text} onChange={setText} />;
}

function Items({ label, items, onChange }: { label: string; items: unknown[]; onChange: Setter<unknown> }) {
  const t = useT();
  return (
    <div className={css.nested}>
      {items.map((item, i) => {
        const name = t("value.item", { name: label, number: i + 1 });
        return (
          <div key={name} className={css.row} data-top>
            <ValueInput
              label={name}
              kinds={literalKinds}
              value={item}
              onChange={(next, typed) => onChange(items.with(i, next), typed && `${i} ${typed}`)}
            />
            <RemoveButton label={t("remove", { name })} onClick={() => onChange(items.toSpliced(i, 1))} />
          </div>
        );
      })}
      <AddButton onClick={() => onChange([...items, ""])}>{t("value.addItem")}</AddButton>
    </div>
  );
}
