import { Anchor, Button, NativeSelect, SimpleGrid, Text } from "@mantine/core";
import { IconHistory } from "@tabler/icons-react";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";
import { api, ok, problemMessage } from "../../api";
import { useFormat } from "../../i18n";
import { Screen } from "../../kit/Screen";
import { facts } from "../../kit/text";
import { EmptyState, Loaded, Panel } from "../../ui";
import { useT } from "../texts";
import { en } from "../texts/audit";
import { useUsers } from "../users/api";
import classes from "./audit.module.css";
import { actionName, actorName, describe, ticketOf } from "./wording";

export function Audit() {
  const t = useT();
  const format = useFormat();
  const users = useUsers().data ?? [];
  const [filter, setFilter] = useState({ actor: "", action: "" });
  const log = useInfiniteQuery({
    queryKey: ["audit", filter],
    queryFn: ({ pageParam, signal }) =>
      ok(api.GET("/audit", { params: { query: { ...filter, cursor: pageParam } }, signal })),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const actors = new Set([
    ...users.map(({ email }) => email),
    "cli",
    filter.actor,
    ...(log.data ?? []).map(({ actor }) => actor),
  ]);
  const options = (all: string, values: string[], name: (value: string) => string) => [
    { value: "", label: all },
    ...values
      .filter(Boolean)
      .map((value) => ({ value, label: name(value) }))
      .sort((a, b) => a.label.localeCompare(b.label)),
  ];
  return (
    <Screen title={t("audit.title")} description={t("audit.about")}>
      <SimpleGrid cols={2} spacing="xs" maw={520}>
        <NativeSelect
          aria-label={t("audit.who")}
          data={options(t("audit.anybody"), [...actors], (actor) => actorName(actor, users))}
          value={filter.actor}
          onChange={(event) => setFilter({ ...filter, actor: event.target.value })}
        />
        <NativeSelect
          aria-label={t("audit.what")}
          data={options(t("audit.anything"), Object.keys(en.audit.actions), actionName)}
          value={filter.action}
          onChange={(event) => setFilter({ ...filter, action: event.target.value })}
        />
      </SimpleGrid>
      <Panel flush>
        <Loaded query={log}>
          {(entries) =>
            entries.length === 0 ? (
              <EmptyState
                icon={IconHistory}
                title={t(filter.actor || filter.action ? "list.noMatch" : "audit.empty")}
              />
            ) : (
              <ol className={classes.log} aria-label={t("audit.title")}>
                {entries.map((entry) => (
                  <li key={entry.id}>
                    <Text fw={560} c={entry.actor ? undefined : "var(--bad)"}>
                      {actionName(entry.action)}
                    </Text>
                    <Text className={classes.aside} title={entry.actor}>
                      {actorName(entry.actor, users)}
                    </Text>
                    <Text c="dimmed" fz={13}>
                      {ticketOf(entry) ? (
                        <Anchor component={Link} to={`/desk/tickets/${ticketOf(entry)}`} inherit>
                          {t("audit.open")}
                        </Anchor>
                      ) : (
                        describe(entry, users)
                      )}
                    </Text>
                    <Text c="dimmed" fz={13} className={`${classes.aside} tabular`}>
                      {facts(format.dateTime(entry.at), entry.address)}
                    </Text>
                  </li>
                ))}
              </ol>
            )
          }
        </Loaded>
      </Panel>
      {log.isFetchNextPageError && (
        <Text role="alert" c="var(--bad)" ta="center">
          {problemMessage(log.error)}
        </Text>
      )}
      {log.hasNextPage && (
        <Button variant="default" mx="auto" loading={log.isFetchingNextPage} onClick={() => log.fetchNextPage()}>
          {t("audit.older")}
        </Button>
      )}
    </Screen>
  );
}
