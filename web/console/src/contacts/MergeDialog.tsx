import { Radio, Stack, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, ok } from "../api";
import { phoneText } from "../desk/wording";
import { facts } from "../kit/text";
import { Loaded, notifyDone, RowsSkeleton } from "../ui";
import { about, type Contact, nameOf } from "./api";
import { FormDialog } from "./FormDialog";
import { useT } from "./texts";

export function MergeDialog({ kept, onClose }: { kept: Contact; onClose(): void }) {
  const t = useT();
  const [typed, setTyped] = useState(kept.name.split(" ")[0] ?? "");
  const [search] = useDebouncedValue(typed, 250);
  const [contactId, setContactId] = useState("");
  const found = useQuery({
    queryKey: ["contacts", "list", { search }, "merge"],
    queryFn: ({ signal }) => ok(api.GET("/contacts", { params: { query: { search, limit: 7 } }, signal })),
    select: ({ items }) => items.filter(({ id }) => id !== kept.id),
  });
  return (
    <FormDialog
      title={t("merge.title", { name: nameOf(kept) })}
      label={t("merge.confirm")}
      disabled={!found.data?.some(({ id }) => id === contactId)}
      act={() => ok(api.POST("/contacts/{id}/merge", { ...about(kept.id), body: { contactId } }))}
      onDone={() => notifyDone(t("merge.done"))}
      onClose={onClose}
    >
      <TextInput
        type="search"
        aria-label={t("people.search")}
        placeholder={t("people.search")}
        maxLength={200}
        leftSection={<IconSearch size={16} aria-hidden />}
        data-autofocus
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <Loaded query={found} skeleton={<RowsSkeleton rows={1} />}>
        {(others) => (
          <Radio.Group aria-label={t("title")} value={contactId} onChange={setContactId}>
            <Stack gap="sm">
              {others.length === 0 && <Text c="dimmed">{t("people.noMatch")}</Text>}
              {others.map((other) => (
                <Radio
                  key={other.id}
                  value={other.id}
                  label={nameOf(other)}
                  description={facts(other.phone && phoneText(other.phone), other.tags?.join(", "))}
                />
              ))}
            </Stack>
          </Radio.Group>
        )}
      </Loaded>
      <Text c="dimmed" fz={13}>
        {t("merge.consequence")}
      </Text>
    </FormDialog>
  );
}
