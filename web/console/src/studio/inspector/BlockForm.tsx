import { Badge, Button } from "@mantine/core";
import { IconFlag } from "@tabler/icons-react";
import { memo } from "react";
import { useStudio, useStudioStore } from "../builder/store";
import { Actions } from "./actions/Actions";
import { Stop } from "./block/Stop";
import { Ways } from "./block/Ways";
import { isComputed } from "./expressions/syntax";
import { BlockField } from "./fields/BlockField";
import { CommitInput } from "./fields/CommitInput";
import { CheckField, PlainField } from "./fields/plain";
import { AddTodo, Todos } from "./fields/Todos";
import { Form } from "./form/Form";
import { More, Pair, Section } from "./form/layout";
import css from "./inspector.module.css";
import { useT } from "./texts";

export const BlockForm = memo(function BlockForm({ name }: { name: string }) {
  const t = useT();
  return (
    <Form key={name} path={["blocks", name]}>
      <Todos />
      <Section title={t("block.about")} untitled>
        <Pair>
          <PlainField name="title" label={t("block.title")} placeholder={name} />
          <BlockName name={name} />
        </Pair>
      </Section>
      <Section title={t("block.actions")}>
        <Actions name="actions" />
      </Section>
      <Stop />
      <Ways />
      <Section title={t("block.leaving")} untitled>
        <More fields={["leavingActions"]} label={t("block.leaving")}>
          <Actions name="leavingActions" />
        </More>
      </Section>
      <Section title={t("block.more")} untitled>
        <More fields={["note", "onError", "entry"]} label={t("block.more")}>
          <PlainField name="note" rows={2} label={t("note.label")} description={t("note.hint")} />
          <AddTodo />
          <BlockField name="onError" label={t("block.onError")} placeholder={t("block.onErrorDefault")} />
          <CheckField name="entry" label={t("block.entry")} description={t("block.entryHint")} />
        </More>
        <Start name={name} />
      </Section>
    </Form>
  );
});

function BlockName({ name }: { name: string }) {
  const t = useT();
  const store = useStudioStore();
  function check(wanted: string) {
    if (wanted === "" || isComputed(wanted)) return t("block.badName");
    return Object.hasOwn(store.getState().definition.blocks, wanted) && t("block.nameTaken");
  }
  return (
    <CommitInput
      label={t("block.name")}
      value={name}
      check={check}
      onCommit={(to) => store.getState().renameBlock(name, to)}
    />
  );
}

function Start({ name }: { name: string }) {
  const t = useT();
  const change = useStudio((studio) => studio.change);
  const isStart = useStudio(({ definition }) => definition.start === name);
  const flag = <IconFlag size={14} aria-hidden />;
  if (isStart) return <Badge leftSection={flag}>{t("block.isStart")}</Badge>;
  const start = () =>
    change((definition) => {
      definition.start = name;
    });
  return (
    <Button className={css.add} variant="default" size="compact-sm" fz="xs" leftSection={flag} onClick={start}>
      {t("block.makeStart")}
    </Button>
  );
}
