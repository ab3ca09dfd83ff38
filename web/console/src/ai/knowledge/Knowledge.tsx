import { TextInput } from "@mantine/core";
import { Fields } from "../../kit/Editor";
import { NameInput } from "../../resources/NameInput";
import { ResourceEditor } from "../../resources/ResourceEditor";
import { ResourceSection } from "../../resources/ResourceSection";
import { useT } from "../texts";
import { Documents } from "./Documents";
import { Search } from "./Search";

const blank = { name: "", description: "" };

export function Knowledge() {
  const t = useT();
  return (
    <ResourceSection
      section="knowledge"
      kind="Knowledge"
      row={({ name, spec }) => ({ title: name, detail: spec.description })}
      editor={({ stored, ...editing }) => (
        <ResourceEditor
          {...editing}
          {...{ stored, blank }}
          stay
          lead={
            stored && (
              <>
                <Documents name={stored.name} />
                <Search name={stored.name} />
              </>
            )
          }
        >
          {(form) => (
            <Fields>
              {!stored && <NameInput form={form} isNew placeholder={t("knowledge.nameExample")} />}
              <TextInput
                label={t("agents.description")}
                description={stored ? undefined : t("knowledge.next")}
                placeholder={t("knowledge.descriptionExample")}
                {...form.getInputProps("description")}
              />
            </Fields>
          )}
        </ResourceEditor>
      )}
    />
  );
}
