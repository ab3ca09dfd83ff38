import { Badge, Menu } from "@mantine/core";
import { IconFilter } from "@tabler/icons-react";
import { useState } from "react";
import type { Action } from "../../model/definition";
import { ConditionField } from "../fields/ConditionField";
import { Foldable } from "../form/Foldable";
import { AddButton, ItemMenu } from "../form/layout";
import { NotesOn } from "../form/Notes";
import { Part } from "../form/Part";
import { usePresent, useSetter, useValue, Within } from "../form/scope";
import { asText } from "../form/tree";
import { type List, useList } from "../form/useList";
import { partNames } from "../send/SendFields";
import { useT } from "../texts";
import { actionKindNames, actionKinds } from "./kinds";

/** More actions than this start collapsed. */
const mostOpen = 2;

export function Actions({ name }: { name: "actions" | "leavingActions" | "globalActions" | "closingActions" }) {
  const t = useT();
  const list = useList<Action>(name);
  const kinds = actionKindNames.filter((kind) => kind !== "wait" || name === "actions");
  return (
    <>
      {list.keys.map((key, index) => (
        <Within key={key} name={[name, index]}>
          <ActionCard list={list} index={index} />
        </Within>
      ))}
      <NotesOn name={name} />
      <Menu hideDetached={false} position="bottom-start">
        <Menu.Target>
          <AddButton>{t("actions.add")}</AddButton>
        </Menu.Target>
        <Menu.Dropdown>
          {kinds.map((kind) => {
            const { icon: Mark, blank } = actionKinds[kind];
            return (
              <Menu.Item
                key={kind}
                leftSection={<Mark size={16} aria-hidden />}
                onClick={() => list.add({ [kind]: blank })}
              >
                {t(`actions.kinds.${kind}`)}
              </Menu.Item>
            );
          })}
        </Menu.Dropdown>
      </Menu>
    </>
  );
}

function ActionCard({ list, index }: { list: List<Action>; index: number }) {
  const t = useT();
  const [open, setOpen] = useState(list.keys.length <= mostOpen || list.added === list.keys[index]);
  const kinds = usePresent(actionKindNames);
  const isGuarded = usePresent(["when"]).length > 0;
  const setWhen = useSetter<string>("when", true);
  const [first] = kinds;
  const Mark = first && actionKinds[first].icon;
  const title = first ? t(`actions.kinds.${first}`) : t("actions.unknown");
  const name = `${index + 1}. ${title}`;
  const heading = (
    <>
      {Mark && <Mark size={16} aria-hidden />}
      <b>{title}</b>
      {!open && isGuarded && (
        <Badge size="sm" color="gray" flex="none">
          {t("actions.guarded")}
        </Badge>
      )}
      {!open && <Summary />}
    </>
  );
  function guard() {
    setWhen("");
    setOpen(true);
  }
  const tools = (
    <ItemMenu {...{ list, index, name }}>
      <Menu.Item leftSection={<IconFilter size={16} aria-hidden />} disabled={isGuarded} onClick={guard}>
        {t("actions.guard")}
      </Menu.Item>
    </ItemMenu>
  );
  return (
    <Foldable label={name} {...{ heading, tools, open }} onOpen={setOpen}>
      {isGuarded && (
        <Part title={t("actions.when")} fields={["when"]}>
          <ConditionField name="when" required label={t("condition.one")} />
        </Part>
      )}
      {kinds.map((kind) => {
        const { Fields } = actionKinds[kind];
        return (
          <Within key={kind} name={kind === "set" ? [] : kind}>
            <Fields />
          </Within>
        );
      })}
    </Foldable>
  );
}

function Summary() {
  const t = useT();
  const { send, set, contact, recordEvent, tool, script, wait } = useValue<Action>() ?? {};
  const part = partNames.find((name) => send?.[name]);
  const changed = [
    ...(contact?.addTags ?? []),
    ...(contact?.removeTags ?? []),
    ...Object.keys({ ...set, ...contact?.fields }),
  ];
  const gist =
    send?.text ||
    (part && t(`parts.${part}`)) ||
    recordEvent?.name ||
    tool?.name ||
    script?.save ||
    wait?.for ||
    wait?.until;
  return <span>{asText(gist) || changed.join(", ")}</span>;
}
