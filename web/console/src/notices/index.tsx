import { Button, Group, SegmentedControl, Text, TextInput } from "@mantine/core";
import { useDebouncedValue, useSet } from "@mantine/hooks";
import { IconBellRinging, IconSearch } from "@tabler/icons-react";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, ok, problemMessage } from "../api";
import { ConfirmButton } from "../kit/ConfirmButton";
import kit from "../kit/kit.module.css";
import { EmptyState, Loaded, Page, Panel } from "../ui";
import { Line } from "./Line";
import { useT } from "./texts";

const views = ["all", "failed", "unanswered", "answered"] as const;

export default function Notices() {
  const t = useT();
  const [view, setView] = useState<(typeof views)[number]>("all");
  const [typed, setTyped] = useState("");
  const [reference] = useDebouncedValue(typed.trim(), 300);
  const chosen = useSet<string>();
  const notices = useInfiniteQuery({
    queryKey: ["notices", view, reference],
    queryFn: ({ pageParam, signal }) => {
      const query = { status: view === "all" ? undefined : [view], reference, cursor: pageParam };
      return ok(api.GET("/notices", { params: { query }, signal }));
    },
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.pages.length ?? 0) <= 1 && 3_000,
  });
  const retriable = view === "failed" || view === "unanswered" ? view : undefined;
  const shown = notices.data?.map(({ id }) => id) ?? [];
  const ticked = shown.filter((id) => chosen.has(id));
  const retry = async () => {
    const ids = ticked.length > 0 ? ticked : reference ? shown : undefined;
    await ok(api.POST("/notices/retry", { body: { status: retriable, ids } }));
    chosen.clear();
    await notices.refetch();
  };
  const filtered = view !== "all" || reference;
  return (
    <Page
      width={800}
      title={t("title")}
      description={t("about")}
      actions={
        retriable && (
          <ConfirmButton
            c={undefined}
            disabled={shown.length === 0 || notices.isPlaceholderData}
            label={ticked.length > 0 ? t("retry.chosen", { count: ticked.length }) : t("retry.all")}
            question={t("retry.question")}
            consequence={t("retry.consequence")}
            done={t("retry.done")}
            act={retry}
          />
        )
      }
    >
      <Group gap="xs">
        <SegmentedControl
          aria-label={t("status")}
          data={views.map((value) => ({ value, label: t(`views.${value}`) }))}
          value={view}
          onChange={setView}
        />
        <TextInput
          flex="1 1 200px"
          type="search"
          aria-label={t("reference")}
          placeholder={t("reference")}
          leftSection={<IconSearch size={16} aria-hidden />}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </Group>
      <Panel flush>
        <Loaded query={notices}>
          {(items) =>
            items.length === 0 ? (
              <EmptyState
                icon={IconBellRinging}
                title={t(filtered ? "noMatch" : "empty")}
                description={filtered ? undefined : t("emptyHint")}
              />
            ) : (
              <ol className={kit.rows} aria-label={t("title")}>
                {items.map((notice) => (
                  <Line
                    key={notice.id}
                    notice={notice}
                    chosen={chosen.has(notice.id)}
                    choose={retriable && (() => chosen.delete(notice.id) || chosen.add(notice.id))}
                  />
                ))}
              </ol>
            )
          }
        </Loaded>
      </Panel>
      {notices.isFetchNextPageError && (
        <Text role="alert" c="var(--bad)" ta="center">
          {problemMessage(notices.error)}
        </Text>
      )}
      {notices.hasNextPage && (
        <Button
          variant="default"
          mx="auto"
          loading={notices.isFetchingNextPage}
          onClick={() => notices.fetchNextPage()}
        >
          {t("older")}
        </Button>
      )}
    </Page>
  );
}
