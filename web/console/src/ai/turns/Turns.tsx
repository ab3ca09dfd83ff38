import { Badge, Button, Group, NativeSelect, Pill, Text } from "@mantine/core";
import { IconListSearch } from "@tabler/icons-react";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Link, Route, Routes, useSearchParams } from "react-router";
import { api, ok, problemMessage, type Schema } from "../../api";
import { useFormat } from "../../i18n";
import kit from "../../kit/kit.module.css";
import { Screen } from "../../kit/Screen";
import { facts } from "../../kit/text";
import { EmptyState, Loaded, Panel } from "../../ui";
import { microsInDollar, useSpending } from "../api";
import { useT } from "../texts";
import { TurnPage } from "./TurnPage";
import { type Ending, elapsed, explain, outcomeColors } from "./wording";

const outcomes = Object.keys(outcomeColors) as Ending["outcome"][];

export function Turns() {
  return (
    <Routes>
      <Route index element={<List />} />
      <Route path=":id" element={<TurnPage />} />
    </Routes>
  );
}

/** The filters are in the address, so that the desk can link to a conversation's turns. */
function useFilter() {
  const [search, setSearch] = useSearchParams();
  const read = (name: string) => search.get(name) || undefined;
  const filter = {
    agent: read("agent"),
    outcome: outcomes.find((outcome) => outcome === read("outcome")),
    chatId: read("chatId"),
    ticketId: read("ticketId"),
  };
  const set = (name: keyof typeof filter, value: string) => {
    const kept = Object.entries({ ...filter, [name]: value }).filter(([, value]) => value);
    setSearch(kept as [string, string][], { replace: true });
  };
  return { filter, set };
}

function List() {
  const t = useT();
  const { filter, set } = useFilter();
  const turns = useInfiniteQuery({
    queryKey: ["agent-turns", filter],
    queryFn: ({ pageParam, signal }) =>
      ok(api.GET("/agent-turns", { params: { query: { ...filter, cursor: pageParam } }, signal })),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    placeholderData: keepPreviousData,
    // No event tells of a turn. Whoever has paged back is reading, and is left in peace.
    refetchInterval: ({ state }) => (state.data?.pages.length ?? 0) <= 1 && 5_000,
  });
  // A supervisor cannot list the agents, but every one that has worked has spent.
  const seen = [...(useSpending().data ?? []), ...(turns.data ?? []), filter].flatMap(({ agent }) => agent || []);
  const filtered = Object.values(filter).some(Boolean);
  return (
    <Screen title={t("turns.title")} description={t("turns.about")}>
      <Group gap="xs">
        <NativeSelect
          flex="1 1 200px"
          maw={{ sm: 240 }}
          aria-label={t("kinds.Agent")}
          data={[{ value: "", label: t("turns.anyAgent") }, ...[...new Set(seen)].sort()]}
          value={filter.agent ?? ""}
          onChange={(event) => set("agent", event.target.value)}
        />
        <NativeSelect
          flex="1 1 200px"
          maw={{ sm: 240 }}
          aria-label={t("turns.outcome")}
          data={[
            { value: "", label: t("turns.anyOutcome") },
            ...outcomes.map((value) => ({ value, label: t(`turns.outcomes.${value}`) })),
          ]}
          value={filter.outcome ?? ""}
          onChange={(event) => set("outcome", event.target.value)}
        />
        {(["chatId", "ticketId"] as const).map(
          (name) =>
            filter[name] && (
              <Pill
                key={name}
                size="md"
                bg="var(--selected)"
                c="var(--accent)"
                withRemoveButton
                removeButtonProps={{
                  "aria-label": t("fields.remove", { name: t(`turns.${name}`) }),
                  "aria-hidden": false,
                  tabIndex: 0,
                }}
                onRemove={() => set(name, "")}
              >
                {t(`turns.${name}`)}
              </Pill>
            ),
        )}
      </Group>
      <Panel flush>
        <Loaded query={turns}>
          {(items) =>
            items.length === 0 ? (
              <EmptyState
                icon={IconListSearch}
                title={t(filtered ? "list.noMatch" : "turns.empty")}
                description={t(filtered ? "turns.kept" : "turns.emptyHint")}
              />
            ) : (
              <ol className={kit.rows} aria-label={t("turns.list")}>
                {items.map((turn) => (
                  <Line key={turn.id} turn={turn} />
                ))}
              </ol>
            )
          }
        </Loaded>
      </Panel>
      {turns.isFetchNextPageError && (
        <Text role="alert" c="var(--bad)" ta="center">
          {problemMessage(turns.error)}
        </Text>
      )}
      {turns.hasNextPage && (
        <Button variant="default" mx="auto" loading={turns.isFetchingNextPage} onClick={() => turns.fetchNextPage()}>
          {t("turns.older")}
        </Button>
      )}
    </Screen>
  );
}

function Line({ turn }: { turn: Schema<"AgentTurn"> }) {
  const t = useT();
  const format = useFormat();
  return (
    <li className={kit.row}>
      <div style={{ flex: 1, minWidth: 0 }}>
        <Group gap={8} wrap="nowrap">
          <Text fw={560} truncate>
            <Link to={turn.id} className={kit.open}>
              {turn.contactName || t("turns.nameless")}
            </Link>
          </Text>
          <Badge color={outcomeColors[turn.outcome]} flex="none">
            {t(`turns.outcomes.${turn.outcome}`)}
          </Badge>
        </Group>
        <Text c="dimmed" fz={13} truncate>
          {facts(turn.agentChain.join(" → ") || turn.agent, turn.reason && explain(turn))}
        </Text>
      </div>
      <Text ta="end" fz={13} c="dimmed" className="tabular" flex="none">
        <time dateTime={turn.createdAt} title={format.dateTime(turn.createdAt)}>
          {format.recent(turn.createdAt)}
        </time>
        <br />
        {facts(elapsed(turn.durationMs, format), format.dollars(turn.costMicros / microsInDollar))}
      </Text>
    </li>
  );
}
