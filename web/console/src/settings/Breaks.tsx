import { Fields } from "../kit/Editor";
import { TitleAndName } from "../resources/NameInput";
import { ResourceEditor } from "../resources/ResourceEditor";
import { ResourceSection } from "../resources/ResourceSection";
import { useT } from "./texts";

const blank = { name: "", title: "" };

export function Breaks() {
  const t = useT();
  return (
    <ResourceSection
      section="breaks"
      kind="Break"
      row={({ name, spec }) => ({ title: spec.title ?? name })}
      editor={(editing) => (
        <ResourceEditor {...editing} blank={blank}>
          {(form) => (
            <Fields>
              <TitleAndName form={form} isNew={!editing.stored} example={t("breaks.example")} />
            </Fields>
          )}
        </ResourceEditor>
      )}
    />
  );
}
