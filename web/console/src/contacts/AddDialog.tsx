import { TagsInput, TextInput } from "@mantine/core";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api, ok } from "../api";
import { useVocabulary } from "./api";
import { FormDialog } from "./FormDialog";
import { contactPath } from "./sections";
import { useT } from "./texts";

export function AddDialog({ onClose }: { onClose(): void }) {
  const t = useT();
  const navigate = useNavigate();
  const [phone, setPhone] = useState("");
  const [name, setName] = useState("");
  const [tags, setTags] = useState<string[]>([]);
  return (
    <FormDialog
      title={t("people.add")}
      label={t("add")}
      act={() => ok(api.POST("/contacts", { body: { phone, name: name.trim(), tags } }))}
      onDone={({ id }) => navigate(contactPath(id))}
      onClose={onClose}
    >
      <TextInput
        type="tel"
        label={t("phone")}
        description={t("people.phoneHint")}
        required
        withAsterisk={false}
        data-autofocus
        value={phone}
        onChange={(event) => setPhone(event.target.value)}
      />
      <TextInput label={t("name")} value={name} onChange={(event) => setName(event.target.value)} />
      <TagsInput label={t("tags")} data={useVocabulary().tags} value={tags} onChange={setTags} />
    </FormDialog>
  );
}
