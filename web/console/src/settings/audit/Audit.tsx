import { Button, NativeSelect, SimpleGrid, Text } from "@mantine/core";
import { IconHistory } from "@tabler/icons-react";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, ok, problemMessage, type Schema } from "../../api";
import { useFormat } from "../../i18n";
import { findText } from "../../i18n/texts";
import { EmptyState, Loaded, Panel } from "../../ui";
import { Screen } from "../kit/Screen";
import { facts } from "../kit/text";
import { texts, useT } from "../texts";
import { en } from "../texts/en";
import { type User, useUsers } from "../users/api";
import classes from "./audit.module.css";

// The server may log an operation that is newer than these texts.
const actionName = (action: string) => findText(`audit.actions.${action}`) ?? action;

function actorName(actor: string, users: User[]): string {
  if (actor === "") return texts("audit.unknown");
  if (actor === "cli") return texts("audit.commandLine");
  if (actor.startsWith("key:")) return texts("audit.key", { name: actor.slice("key:".length) });
  return users.find(({ email }) => email === actor)?.name ?? actor;
}

function targetName({ target, actor }: Schema<"AuditEntry">, users: User[]): string {
  const [, kind, name] = /^\/resources\/(\w+)\/(.+)$/.exec(target) ?? [];
  if (kind) return `${findText(`kinds.${kind}`) ?? kind} “${name}”`;
  return users.find(({ id }) => target.includes(`/${id}/`))?.name ?? (target === actor ? "" : target);
}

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
                      {facts(targetName(entry, users), entry.detail)}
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
