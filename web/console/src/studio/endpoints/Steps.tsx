import { Menu } from "@mantine/core";
import { IconFilter } from "@tabler/icons-react";
import { ConditionField } from "../inspector/fields/ConditionField";
import { AddButton, Box, ItemMenu } from "../inspector/form/layout";
import { NotesOn } from "../inspector/form/Notes";
import { Part } from "../inspector/form/Part";
import { usePresent, useSetter, Within } from "../inspector/form/scope";
import { type List, useList } from "../inspector/form/useList";
import { deferredKinds, type Kinds, stepKinds } from "./kinds";
import { useT } from "./texts";

/** A list of steps or, given their kinds, of what a step defers. */
export function Steps({ name, kinds = stepKinds }: { name: string; kinds?: Kinds }) {
  const t = useT();
  const list = useList<object>(name);
  return (
    <>
      {list.keys.map((key, index) => (
        <Within key={key} name={[name, index]}>
          <StepBox {...{ list, index, kinds }} />
        </Within>
      ))}
      <NotesOn name={name} />
      <Menu position="bottom-start">
        <Menu.Target>
          <AddButton>{t(kinds === stepKinds ? "steps.add" : "steps.addDeferred")}</AddButton>
        </Menu.Target>
        <Menu.Dropdown>
          {kinds.map(({ field, blank }) => (
            <Menu.Item key={field} onClick={() => list.add({ [field]: blank })}>
              {t(`kinds.${field}`)}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </>
  );
}

function StepBox({ list, index, kinds }: { list: List<object>; index: number; kinds: Kinds }) {
  const t = useT();
  const [present] = usePresent(kinds.map(({ field }) => field));
  const isGuarded = usePresent(["when"]).length > 0;
  const setWhen = useSetter<string>("when", true);
  const kind = kinds.find(({ field }) => field === present);
  if (!kind) return null;
  const name = `${index + 1}. ${t(kinds === stepKinds ? `kinds.${kind.field}` : "steps.deferred", { what: t(`kinds.${kind.field}`) })}`;
  const menu = (
    <ItemMenu {...{ list, index, name }}>
      <Menu.Item leftSection={<IconFilter size={16} aria-hidden />} disabled={isGuarded} onClick={() => setWhen("")}>
        {t("steps.guard")}
      </Menu.Item>
    </ItemMenu>
  );
  return (
    <Box title={name} tools={menu}>
      <NotesOn />
      {isGuarded && (
        <Part title={t("steps.guard")} fields={["when"]}>
          <ConditionField name="when" required label={t("steps.condition")} />
        </Part>
      )}
      <kind.Fields />
      {kind.answers && <Steps name="deferred" kinds={deferredKinds} />}
    </Box>
  );
}
