import { NativeSelect } from "@mantine/core";
import { useNavigate } from "react-router";
import { isProblem, Problem } from "../../api";
import { Choices } from "../../kit/Choices";
import { checkName } from "../../kit/checks";
import { Editor, Fields } from "../../kit/Editor";
import { leaving } from "../../kit/LeaveGuard";
import { NameInput } from "../../resources/NameInput";
import { openFlow, saveDraft, useFlows } from "../builder/api";
import { editPath } from "../sections";
import { useT } from "../texts";
import { type Starter, starterNames, startFrom } from "./starters";

interface Values {
  name: string;
  from: Starter | "copy";
  original: string;
}

export function NewFlow() {
  const t = useT();
  const navigate = useNavigate();
  const { data: flows = [], refetch } = useFlows();
  const names = flows.map(({ name }) => name);

  async function save({ name, from, original }: Values) {
    const taken = new Problem(409, { type: "urn:flowai:name-taken" });
    if ((await refetch({ throwOnError: true })).data?.some((flow) => flow.name === name)) throw taken;
    const definition = from === "copy" ? (await openFlow(original || (names[0] ?? ""))).definition : startFrom(from);
    await saveDraft(name, definition).catch((error: unknown) => {
      throw isProblem(error, "stale-draft") ? taken : error;
    });
  }

  return (
    <Editor<Values>
      section="flows"
      initial={{ name: "", from: "blank", original: "" }}
      check={({ name }) => ({ name: checkName(name) })}
      save={save}
      onSaved={({ name }) => navigate(editPath("flows", name), { ...leaving, replace: true })}
    >
      {(form) => (
        <Fields>
          <NameInput form={form} isNew placeholder={t("flows.example")} />
          <Choices
            label={t("flows.from")}
            options={[...starterNames, ...(names.length > 0 ? (["copy"] as const) : [])].map((value) => ({
              value,
              label: t(`starters.${value}.title`),
              description: t(`starters.${value}.about`),
            }))}
            {...form.getInputProps("from")}
          />
          {form.values.from === "copy" && (
            <NativeSelect label={t("flows.original")} data={names} {...form.getInputProps("original")} />
          )}
        </Fields>
      )}
    </Editor>
  );
}
