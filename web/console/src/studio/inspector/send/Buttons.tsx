import { Menu } from "@mantine/core";
import { IconAdjustments } from "@tabler/icons-react";
import { useMemo, useState } from "react";
import { useStudio, useStudioStore } from "../../builder/store";
import type { Button } from "../../model/definition";
import { CodeInput } from "../expressions/CodeInput";
import { isComputed } from "../expressions/syntax";
import { BlockPicker } from "../fields/BlockField";
import { TextField } from "../fields/plain";
import { Field } from "../form/Field";
import { useFindingsInside } from "../form/findings";
import { AddButton, ItemMenu, Pair } from "../form/layout";
import { NotesOn } from "../form/Notes";
import { useBlockName, usePath, useValue, Within } from "../form/scope";
import { asText } from "../form/tree";
import { type List, useList } from "../form/useList";
import css from "../inspector.module.css";
import { useT } from "../texts";
import { choiceOf, idOf, leadChoice } from "./choices";
import { useButtonNaming } from "./useButtonNaming";

/** The buttons of a message or a card. */
export function Buttons() {
  const t = useT();
  const list = useList<Button>("buttons");
  return (
    <>
      {list.keys.map((key, index) => (
        <Within key={key} name={["buttons", index]}>
          <ButtonRow list={list} index={index} />
        </Within>
      ))}
      <NotesOn name="buttons" />
      <AddButton onClick={() => list.add({ title: "" })}>{t("buttons.add")}</AddButton>
    </>
  );
}

function ButtonRow({ list, index }: { list: List<Button>; index: number }) {
  const t = useT();
  const name = t("buttons.one", { number: index + 1 });
  const button = useValue<Button>();
  const { write, settle } = useButtonNaming();
  const [asked, setAsked] = useState(Boolean(button?.description || button?.value));
  const detailed = useFindingsInside(["id", "description", "value"]).length > 0 || asked;
  const isLeading = usePath()[2] === "actions";
  const naming = (field: "id" | "title") => ({
    sort: "text" as const,
    value: asText(button?.[field]),
    onChange: (text: string) => write(field, text),
    onBlur: settle,
  });
  return (
    <fieldset className={css.entry} aria-label={name}>
      <div className={css.row} data-top>
        <Field
          name="title"
          bare
          label={t("buttons.title")}
          placeholder={t("buttons.title")}
          autoFocus={list.added === list.keys[index]}
        >
          {(_value, _set, look) => <CodeInput {...look} {...naming("title")} />}
        </Field>
        <ItemMenu {...{ list, index, name }} unique>
          <Menu.Item leftSection={<IconAdjustments size={16} aria-hidden />} onClick={() => setAsked(!detailed)}>
            {t(detailed ? "buttons.hideDetails" : "buttons.details")}
          </Menu.Item>
        </ItemMenu>
      </div>
      {detailed && (
        <Pair>
          <Field name="id" label={t("buttons.id")} placeholder={t("buttons.idDefault")}>
            {(_value, _set, look) => <CodeInput {...look} {...naming("id")} onFocus={() => setAsked(true)} />}
          </Field>
          <TextField name="value" label={t("buttons.value")} placeholder={t("buttons.valueDefault")} />
        </Pair>
      )}
      {detailed && <TextField name="description" label={t("buttons.description")} />}
      {isLeading && button && !isComputed(idOf(button)) && <GoesTo id={idOf(button)} />}
      <NotesOn />
    </fieldset>
  );
}

function GoesTo({ id }: { id: string }) {
  const t = useT();
  const name = useBlockName() ?? "";
  const store = useStudioStore();
  const conditions = useStudio(({ definition }) => definition.blocks[name]?.outputConditions);
  const next = useMemo(() => conditions?.find(({ when }) => choiceOf(when) === id)?.next ?? "", [conditions, id]);
  // A tap that counts as typed text is no choice.
  const asTyped = useStudio(({ definition }) => definition.blocks[name]?.input?.asTyped);
  if (asTyped) return null;
  return (
    <div className={css.goesTo}>
      <span aria-hidden>{t("ways.goesTo")}</span>
      <BlockPicker
        aria-label={t("ways.goesTo")}
        placeholder={t("buttons.likeTheRest")}
        disabled={id === ""}
        value={next}
        onChange={(to = "") => store.getState().changeBlock(name, (block) => leadChoice(block, id, to))}
      />
    </div>
  );
}
