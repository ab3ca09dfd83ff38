import { Autocomplete, Button, Group, Input, SimpleGrid, Stack, TagsInput, TextInput } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, ok, type Schema } from "../api";
import { retyped } from "../desk/contact/retyped";
import { LeaveGuard } from "../kit/LeaveGuard";
import { RemoveButton } from "../kit/RemoveButton";
import { notifyDone, Panel } from "../ui";
import { about, type Contact, useRefresh, useVocabulary } from "./api";
import { useT } from "./texts";

const shown = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

function draftOf(from: Contact) {
  const fields = Object.entries(from.fields).map(([name, value], key) => ({ key, name, value: shown(value) }));
  return { from, name: from.name, tags: from.tags, fields };
}

type Draft = ReturnType<typeof draftOf>;

/** Only what was edited, so that what a flow has noted meanwhile stays. */
function changeOf({ from, name, tags, fields }: Draft): Schema<"ContactChange"> {
  const changed: [string, unknown][] = Object.keys(from.fields)
    .filter((old) => !fields.some(({ name }) => name.trim() === old.trim()))
    .map((old) => [old, null]);
  for (const { name, value } of fields) {
    if (value !== shown(from.fields[name])) changed.push([name.trim(), retyped(value.trim(), from.fields[name])]);
  }
  return {
    name: name === from.name ? undefined : name,
    fields: Object.fromEntries(changed.filter(([name]) => name)),
    addTags: tags.filter((tag) => !from.tags.includes(tag)),
    removeTags: from.tags.filter((tag) => !tags.includes(tag)),
  };
}

export function Details({ contact }: { contact: Contact }) {
  const t = useT();
  const vocabulary = useVocabulary();
  const refresh = useRefresh();
  const [edited, setEdited] = useState<Draft>();
  const draft = edited ?? draftOf(contact);
  const { fields } = draft;
  const set = (change: Partial<Draft>) => setEdited({ ...draft, ...change });
  const setField = (key: number, change: object) =>
    set({ fields: fields.map((field) => (field.key === key ? { ...field, ...change } : field)) });
  const save = useMutation({
    mutationFn: () => ok(api.PATCH("/contacts/{id}", { ...about(contact.id), body: changeOf(draft) })),
    async onSuccess() {
      await refresh();
      setEdited(undefined);
      notifyDone(t("contact.saved"));
    },
  });
  return (
    <Panel title={t("contact.details")}>
      <LeaveGuard dirty={edited !== undefined} />
      <Stack
        component="form"
        gap="sm"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate();
        }}
      >
        <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="sm">
          <TextInput
            label={t("name")}
            required={draft.from.name !== ""}
            withAsterisk={false}
            value={draft.name}
            onChange={({ target }) => set({ name: target.value })}
          />
          <TagsInput label={t("tags")} data={vocabulary.tags} value={draft.tags} onChange={(tags) => set({ tags })} />
        </SimpleGrid>
        {fields.length > 0 && <Input.Label mb={-6}>{t("contact.fields")}</Input.Label>}
        {fields.map(({ key, name, value }) => {
          // A flow reads the parts of a structure, which a line of text would lose.
          const structure = typeof draft.from.fields[name] === "object";
          return (
            <Group key={key} gap="xs" wrap="nowrap">
              <Autocomplete
                flex={1}
                aria-label={t("field")}
                placeholder={t("field")}
                disabled={structure}
                data={vocabulary.fields}
                value={name}
                onChange={(name) => setField(key, { name })}
              />
              <TextInput
                flex={2}
                aria-label={t("value")}
                placeholder={t("value")}
                disabled={structure}
                value={value}
                onChange={({ target }) => setField(key, { value: target.value })}
              />
              <RemoveButton
                label={t("contact.removeField", { name })}
                onClick={() => set({ fields: fields.filter((field) => field.key !== key) })}
              />
            </Group>
          );
        })}
        <Group justify="space-between">
          <Button
            variant="subtle"
            size="compact-sm"
            ml={-8}
            leftSection={<IconPlus size={14} aria-hidden />}
            onClick={() => set({ fields: [...fields, { key: (fields.at(-1)?.key ?? 0) + 1, name: "", value: "" }] })}
          >
            {t("contact.addField")}
          </Button>
          <Button type="submit" disabled={!edited} loading={save.isPending}>
            {t("save")}
          </Button>
        </Group>
      </Stack>
    </Panel>
  );
}
