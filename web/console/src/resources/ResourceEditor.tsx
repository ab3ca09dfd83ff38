import { type ComponentProps, useState } from "react";
import { useNavigate } from "react-router";
import { isProblem, problemMessage } from "../api";
import { findText } from "../i18n/texts";
import { useArea } from "../kit/area";
import { ConfirmButton } from "../kit/ConfirmButton";
import { checkName, type Faults, required } from "../kit/checks";
import { Editor } from "../kit/Editor";
import { leaving } from "../kit/LeaveGuard";
import { texts, useT } from "../kit/texts";
import { notifyDone } from "../ui";
import { useResourceChanges } from "./api";
import type { Editing } from "./ResourceSection";
import type { Kind } from "./specs";
import { fillIn, leaveOutEmpty } from "./values";

type Layout<Values extends object> = Pick<
  ComponentProps<typeof Editor<Values>>,
  "lead" | "action" | "beside" | "locate" | "children"
>;

interface Props<Values extends object> extends Editing<Kind>, Layout<Values> {
  /** The fields that the form knows, empty. */
  blank: Values;
  /** What the form opens with, if not the stored spec. */
  start?: object;
  /** Undoes what `start` did to the shape of the spec. */
  write?(values: Values): object;
  check?(values: Values): Faults;
  /** Opens the saved version, in place of the list. */
  stay?: boolean;
  /** What deleting it brings about, if more than the usual. */
  deleteHint?: string;
}

export function ResourceEditor<Values extends { name: string }>({
  kind,
  stored,
  blank,
  start,
  write,
  check,
  stay,
  deleteHint,
  ...editor
}: Props<Values>) {
  const t = useT();
  const navigate = useNavigate();
  const { listPath, editPath } = useArea();
  const { put, remove } = useResourceChanges();
  const [initial] = useState(() => fillIn(blank, start ?? stored?.spec ?? {}));
  const reopen = ({ name }: Values) => {
    notifyDone(t("editor.saved"));
    if (stored) editor.reload?.();
    else void navigate(editPath(editor.section, name), { ...leaving, replace: true });
  };
  const removal = stored && (
    <ConfirmButton
      label={t("editor.delete")}
      question={t("editor.deleteQuestion", { name: editor.title ?? stored.name })}
      consequence={deleteHint ?? t("editor.deleteHint")}
      done={t("editor.deleted")}
      explain={explainRefusal}
      act={async () => {
        await remove(kind, stored.name);
        await navigate(listPath(editor.section), leaving);
      }}
    />
  );
  return (
    <Editor
      {...editor}
      initial={initial}
      shown={blank}
      removal={removal}
      onSaved={stay ? reopen : undefined}
      check={(values) => ({ ...checkNaming(values), ...check?.(values) })}
      save={(values) => put(kind, values.name, leaveOutEmpty(blank, write?.(values) ?? values), stored?.version ?? 0)}
    />
  );
}

/** The name follows the title, so with neither it is the title that is missing. */
function checkNaming({ name, title }: { name: string; title?: string }): Faults {
  return name === "" && title === "" ? { title: required(title) } : { name: checkName(name) };
}

function explainRefusal(error: unknown): string {
  const users = isProblem(error, "in-use") ? error.detail?.split("first change ")[1] : undefined;
  if (!users) return problemMessage(error);
  return texts("editor.inUse", {
    users: users.replace(/(\w+)\/([\w.-]+)/g, (_, kind, name) => `${findText(`kinds.${kind}`) ?? kind} “${name}”`),
  });
}
