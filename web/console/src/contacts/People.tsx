import { Button, Group, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconDownload, IconFilter, IconPlus, IconSearch, IconUpload, IconUsers } from "@tabler/icons-react";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Route, Routes, useSearchParams } from "react-router";
import { api, ok, problemMessage } from "../api";
import { useFormat } from "../i18n";
import kit from "../kit/kit.module.css";
import { Screen } from "../kit/Screen";
import { ExportContactsDialog, ImportContactsDialog } from "../lists";
import { EmptyState, Loaded, Panel, RowsSkeleton } from "../ui";
import { AddDialog } from "./AddDialog";
import { type Filter, useCount, useSegments } from "./api";
import { ContactPage } from "./ContactPage";
import { Filters, tidy } from "./Filters";
import { Line } from "./Line";
import { SegmentDialog } from "./Segments";
import { useT } from "./texts";

export function People() {
  const [address] = useSearchParams();
  return (
    <Routes>
      <Route index element={<List key={address.get("segment")} />} />
      <Route path=":id" element={<ContactPage />} />
    </Routes>
  );
}

function parse(written: string | null): Filter {
  try {
    return tidy(JSON.parse(written ?? "{}"));
  } catch {
    return {};
  }
}

/** The filter follows into the address, so that going back from a contact finds the same list. */
function useFilter() {
  const [address, setAddress] = useSearchParams();
  const [draft, setDraft] = useState(() => parse(address.get("filter")));
  const [settled] = useDebouncedValue(JSON.stringify(tidy(draft)), 250);
  const segmentId = address.get("segment");
  const stale = settled !== (address.get("filter") ?? "{}");
  useEffect(() => {
    if (stale) setAddress({ ...(segmentId && { segment: segmentId }), filter: settled }, { replace: true });
  }, [stale, settled, segmentId, setAddress]);
  return { draft, setDraft, filter: parse(settled), segment: useSegments().data?.find(({ id }) => id === segmentId) };
}

function List() {
  const t = useT();
  const { number } = useFormat();
  const { draft, setDraft, filter, segment } = useFilter();
  const conditions = Object.keys(tidy({ ...draft, search: "" })).length;
  const [filtering, setFiltering] = useState(conditions > 0);
  const [dialog, setDialog] = useState<"add" | "import" | "export" | "segment">();
  const close = () => setDialog(undefined);
  const count = useCount(filter).data;
  const filtered = Object.keys(filter).length > 0;
  const contacts = useInfiniteQuery({
    queryKey: ["contacts", "list", filter],
    queryFn: ({ pageParam, signal }) =>
      ok(api.GET("/contacts", { params: { query: { filter: JSON.stringify(filter), cursor: pageParam } }, signal })),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    placeholderData: keepPreviousData,
  });
  return (
    <Screen
      title={segment?.name ?? t("people.title")}
      within={segment && "segments"}
      description={t(segment ? "segments.editing" : "people.about")}
      actions={
        <>
          {!segment && (
            <Button
              variant="default"
              leftSection={<IconUpload size={16} aria-hidden />}
              onClick={() => setDialog("import")}
            >
              {t("people.import")}
            </Button>
          )}
          <Button
            variant="default"
            leftSection={<IconDownload size={16} aria-hidden />}
            onClick={() => setDialog("export")}
          >
            {t("people.export")}
          </Button>
          {segment ? (
            <Button onClick={() => setDialog("segment")}>{t("segments.update")}</Button>
          ) : (
            <Button leftSection={<IconPlus size={16} aria-hidden />} onClick={() => setDialog("add")}>
              {t("people.add")}
            </Button>
          )}
        </>
      }
    >
      <Group gap="xs" wrap="nowrap">
        <TextInput
          flex={1}
          type="search"
          aria-label={t("people.search")}
          placeholder={t("people.search")}
          maxLength={200}
          leftSection={<IconSearch size={16} aria-hidden />}
          value={draft.search ?? ""}
          onChange={(event) => setDraft({ ...draft, search: event.target.value })}
        />
        <Button
          variant={conditions ? "light" : "default"}
          aria-expanded={filtering}
          leftSection={<IconFilter size={16} aria-hidden />}
          onClick={() => setFiltering(!filtering)}
        >
          {conditions ? `${t("filters.title")} · ${conditions}` : t("filters.title")}
        </Button>
      </Group>
      {filtering && (
        <Panel>
          <Filters filter={draft} onChange={setDraft} />
        </Panel>
      )}
      <Group justify="space-between" mih={26} mb={-8}>
        <Text c="dimmed" role="status" className="tabular">
          {count !== undefined && t("people.count", { count, number: number(count) })}
        </Text>
        {filtered && !segment && (
          <Button variant="subtle" size="compact-sm" onClick={() => setDialog("segment")}>
            {t("segments.save")}
          </Button>
        )}
      </Group>
      <Panel flush>
        <Loaded query={contacts} skeleton={<RowsSkeleton avatar />}>
          {(items) =>
            items.length === 0 ? (
              <EmptyState
                icon={filtered ? IconSearch : IconUsers}
                title={t(filtered ? "people.noMatch" : "people.empty")}
                description={!filtered && t("people.emptyHint")}
              />
            ) : (
              <ul className={kit.rows} aria-label={t("title")}>
                {items.map((contact) => (
                  <Line key={contact.id} contact={contact} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Panel>
      {contacts.error && contacts.data && (
        <Text role="alert" c="var(--bad)" ta="center">
          {problemMessage(contacts.error)}
        </Text>
      )}
      {contacts.hasNextPage && (
        <Button
          variant="default"
          mx="auto"
          loading={contacts.isFetchingNextPage}
          onClick={() => contacts.fetchNextPage()}
        >
          {t("people.more")}
        </Button>
      )}
      {dialog === "add" && <AddDialog onClose={close} />}
      {dialog === "segment" && <SegmentDialog segment={segment} filter={tidy(draft)} onClose={close} />}
      <ImportContactsDialog opened={dialog === "import"} onClose={close} />
      <ExportContactsDialog opened={dialog === "export"} onClose={close} filter={filter} count={count} />
    </Screen>
  );
}
