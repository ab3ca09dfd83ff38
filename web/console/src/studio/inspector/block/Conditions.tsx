import { useState } from "react";
import { useStudio } from "../../builder/store";
import type { Block } from "../../model/definition";
import { BlockField } from "../fields/BlockField";
import { ConditionField } from "../fields/ConditionField";
import { Foldable } from "../form/Foldable";
import { AddButton, ItemMenu } from "../form/layout";
import { useBlockName, useValue, Within } from "../form/scope";
import { asText } from "../form/tree";
import { type List, useList } from "../form/useList";
import css from "../inspector.module.css";
import { choiceOf, idOf, offeredButtons } from "../send/choices";
import { useT } from "../texts";

type Condition = NonNullable<Block["outputConditions"]>[number];

/** More conditions than this start closed. So does a button's, which is edited beside the button. */
const mostOpen = 3;

export function Conditions() {
  const t = useT();
  const list = useList<Condition>("outputConditions");
  return (
    <>
      {list.keys.map((key, index) => (
        <Within key={key} name={["outputConditions", index]}>
          <ConditionCard list={list} index={index} />
        </Within>
      ))}
      <AddButton onClick={() => list.add({ when: "", next: "" })}>{t("ways.add")}</AddButton>
    </>
  );
}

function ConditionCard({ list, index }: { list: List<Condition>; index: number }) {
  const t = useT();
  const name = t("ways.condition", { number: index + 1 });
  const block = useBlockName() ?? "";
  const { when, next = "" } = useValue<Condition>() ?? {};
  const choice = choiceOf(when);
  const button = useStudio(({ definition }) =>
    choice === undefined ? undefined : offeredButtons(definition.blocks[block]).find((one) => idOf(one) === choice),
  );
  const target = useStudio(({ definition }) => definition.blocks[next]?.title || next);
  const [open, setOpen] = useState(!when || (!button && list.keys.length <= mostOpen));
  const summary = (
    <>
      <b className={button ? undefined : css.code}>{button ? `“${asText(button.title)}”` : asText(when) || name}</b>
      <span>→ {target}</span>
    </>
  );
  return (
    <Foldable
      label={name}
      heading={open ? <b>{name}</b> : summary}
      tools={<ItemMenu {...{ list, index, name }} />}
      open={open}
      onOpen={setOpen}
    >
      <ConditionField name="when" required label={t("ways.if")} />
      <BlockField name="next" required computable label={t("ways.goTo")} />
    </Foldable>
  );
}
