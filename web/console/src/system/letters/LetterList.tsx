import { Badge, Button, Checkbox, Group, NativeSelect, SegmentedControl, Text, TextInput } from "@mantine/core";
import { useDebouncedValue, useSet } from "@mantine/hooks";
import { IconMailCheck, IconSearch } from "@tabler/icons-react";
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useSearchParams } from "react-router";
import { api, ok, problemMessage, type Schema } from "../../api";
import { useFormat } from "../../i18n";
import kit from "../../kit/kit.module.css";
import { Screen } from "../../kit/Screen";
import { facts } from "../../kit/text";
import { EmptyState, Loaded, Panel } from "../../ui";
import { placeName } from "../names";
import { letterPath } from "../sections";
import { useT } from "../texts";
import { Action } from "./Action";
import classes from "./letters.module.css";

const statuses = ["open", "replayed", "all"] as const;
const noStream = "none";
const everyMs = 3_000;

type Filter = Pick<Schema<"DeadLetterChoice">, "status" | "stream" | "group" | "cause">;

function useCounts(query: Filter) {
  return useQuery({
    queryKey: ["dead-letters", "counts", query],
    queryFn: ({ signal }) => ok(api.GET("/dead-letters/counts", { params: { query }, signal })),
    placeholderData: keepPreviousData,
    refetchInterval: everyMs,
  });
}

export function LetterList() {
  const t = useT();
  const format = useFormat();
  const [search, setSearch] = useSearchParams();
  const status = statuses.find((known) => known === search.get("status")) ?? "open";
  const from = search.get("from") ?? "";
  const [typed, setTyped] = useState("");
  const [cause] = useDebouncedValue(typed.trim(), 300);
  const [stream, group] = from.split("/");
  const filter = { status, stream, group, cause };
  const change = (changes: Record<string, string>) => setSearch({ status, from, ...changes }, { replace: true });

  const letters = useInfiniteQuery({
    queryKey: ["dead-letters", "list", filter],
    queryFn: ({ pageParam, signal }) =>
      ok(api.GET("/dead-letters", { params: { query: { ...filter, brief: true, cursor: pageParam } }, signal })),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.pages.length ?? 0) <= 1 && everyMs,
  });
  const origins = useCounts({ status }).data?.groups ?? [];
  const options = new Map([
    [from, from],
    ["", t("letters.anywhere")],
  ]);
  for (const { stream = noStream, group, count } of origins) {
    // Without a group, a filter takes in the whole stream.
    const name = placeName({ stream, group });
    const whole = origins.filter((other) => other.stream === stream).reduce((sum, other) => sum + other.count, 0);
    const amount = format.number(group || stream === noStream ? count : whole);
    options.set(name, `${stream === noStream ? t("letters.nowhere") : name} (${amount})`);
  }

  return (
    <Screen width={960} title={t("letters.title")} description={t("letters.about")}>
      <Group gap="xs">
        <SegmentedControl
          aria-label={t("letters.status")}
          data={statuses.map((value) => ({ value, label: t(`letters.statuses.${value}`) }))}
          value={status}
          onChange={(status) => change({ status })}
        />
        <NativeSelect
          flex="0 1 260px"
          aria-label={t("letters.origin")}
          data={[...options].map(([value, label]) => ({ value, label })).sort((a, b) => a.value.localeCompare(b.value))}
          value={from}
          onChange={(event) => change({ from: event.target.value })}
        />
        <TextInput
          flex="1 1 200px"
          type="search"
          maxLength={500}
          aria-label={t("letters.search")}
          placeholder={t("letters.search")}
          leftSection={<IconSearch size={16} aria-hidden />}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </Group>
      <Panel flush>
        <Loaded query={letters}>
          {(items) => <Rows letters={items} filter={filter} outdated={letters.isPlaceholderData} />}
        </Loaded>
      </Panel>
      {letters.isFetchNextPageError && (
        <Text role="alert" c="var(--bad)" ta="center">
          {problemMessage(letters.error)}
        </Text>
      )}
      {letters.hasNextPage && (
        <Button
          variant="default"
          mx="auto"
          loading={letters.isFetchingNextPage}
          onClick={() => letters.fetchNextPage()}
        >
          {t("letters.older")}
        </Button>
      )}
    </Screen>
  );
}

/** `outdated` is set while the letters are still those of the previous filter. */
function Rows({ letters, filter, outdated }: { letters: Schema<"DeadLetter">[]; filter: Filter; outdated: boolean }) {
  const t = useT();
  const format = useFormat();
  const chosen = useSet<string>();
  const counts = useCounts(filter);
  const total = counts.data?.total ?? letters.length;
  const ids = letters.map(({ id }) => id).filter((id) => chosen.has(id));
  const allChosen = ids.length === letters.length;

  if (letters.length === 0) {
    const filtered = filter.stream || filter.cause || filter.status === "replayed";
    return filtered ? (
      <EmptyState icon={IconSearch} title={t("letters.noMatch")} />
    ) : (
      <EmptyState icon={IconMailCheck} title={t("letters.empty")} description={t("letters.emptyHint")} />
    );
  }
  const action = (verb: "replay" | "discard") => (
    <Action
      // Should the chosen letters vanish, a question about them must not become one about all.
      key={`${verb} ${ids.length > 0}`}
      verb={verb}
      size="xs"
      disabled={outdated || counts.isPlaceholderData}
      label={ids.length > 0 ? t(`letters.${verb}.chosen`, { count: ids.length }) : t(`letters.${verb}.all`)}
      // A letter that has come since the list was drawn is not taken unseen.
      choice={ids.length > 0 ? { ids } : { all: true, upTo: letters[0]?.id, ...filter }}
      count={ids.length || total}
      onDone={() => chosen.clear()}
    />
  );
  return (
    <>
      <div className={classes.bar}>
        <Checkbox
          aria-label={t("letters.selectShown")}
          checked={allChosen}
          indeterminate={ids.length > 0 && !allChosen}
          onChange={() => {
            for (const { id } of letters) allChosen ? chosen.delete(id) : chosen.add(id);
          }}
        />
        <Text flex={1} fz={13} c="dimmed">
          {ids.length > 0
            ? t("letters.chosen", { count: ids.length })
            : t("letters.count", { count: total, amount: format.number(total) })}
        </Text>
        <Group gap="xs">
          {filter.status !== "replayed" && action("replay")}
          {action("discard")}
        </Group>
      </div>
      <ol className={kit.rows} aria-label={t("letters.title")}>
        {letters.map(({ id, cause, stream, group, attempts, createdAt, replayedAt }) => (
          <li key={id} className={kit.row}>
            <Checkbox
              className={classes.tick}
              aria-label={t("letters.select", { cause })}
              checked={chosen.has(id)}
              onChange={() => chosen.delete(id) || chosen.add(id)}
            />
            <div className={classes.words}>
              <Text fw={520} lineClamp={2}>
                <Link to={letterPath(id)} className={kit.open}>
                  {cause}
                </Link>
              </Text>
              <Text fz="xs" c="dimmed">
                {facts(
                  stream ? placeName({ stream, group }) : t("letters.nowhere"),
                  attempts > 0 && t("letters.attempts", { count: attempts }),
                )}
              </Text>
            </div>
            {replayedAt && (
              <Badge color="green" flex="none">
                {t("letters.replayed")}
              </Badge>
            )}
            <Text fz={13} c="dimmed" className="tabular" flex="none">
              <time dateTime={createdAt}>{format.recent(createdAt)}</time>
            </Text>
          </li>
        ))}
      </ol>
    </>
  );
}
