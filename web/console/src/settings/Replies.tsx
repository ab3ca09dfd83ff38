import { Textarea } from "@mantine/core";
import { required } from "../kit/checks";
import { Fields } from "../kit/Editor";
import { NameInput } from "../resources/NameInput";
import { ResourceEditor } from "../resources/ResourceEditor";
import { ResourceSection } from "../resources/ResourceSection";
import { useT } from "./texts";

const blank = { name: "", text: "" };

export function Replies() {
  const t = useT();
  return (
    <ResourceSection
      section="replies"
      kind="CannedReply"
      row={({ name, spec }) => ({ title: `/${name}`, detail: spec.text })}
      editor={(editing) => (
        <ResourceEditor {...editing} blank={blank} check={({ text }) => ({ text: required(text) })}>
          {(form) => (
            <Fields>
              <NameInput
                form={form}
                isNew={!editing.stored}
                label={t("replies.shortcut")}
                description={t("replies.shortcutHint")}
                leftSection="/"
              />
              <Textarea
                label={t("replies.text")}
                description={t("replies.textHint")}
                placeholder={t("replies.example")}
                autosize
                minRows={4}
                {...form.getInputProps("text")}
              />
            </Fields>
          )}
        </ResourceEditor>
      )}
    />
  );
}
