import { Button, Tabs } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { IconArchive, IconCircleCheck, IconCoffee, IconFilter, IconInbox, IconSparkles } from "@tabler/icons-react";
import { useEffect, useState } from "react";
import { useMatch, useNavigate, useSearchParams } from "react-router";
import { useMe } from "../../api";
import { useNow } from "../../i18n";
import { EmptyState, Loaded, RowsSkeleton } from "../../ui";
import { useAgentCount } from "../data/ai";
import { useCounts, useTicketList, type View, viewNames } from "../data/tickets";
import type { Ticket } from "../data/types";
import { deskPath, ticketPath } from "../paths";
import { useShortcuts } from "../shortcuts";
import { useT } from "../texts";
import { BulkBar } from "./BulkBar";
import { ListBar } from "./ListBar";
import css from "./lists.module.css";
import { TicketRow } from "./TicketRow";

const emptyIcons = {
  mine: IconCoffee,
  waiting: IconCircleCheck,
  all: IconInbox,
  closed: IconArchive,
  ai: IconSparkles,
};

/** The tabs of tickets. While hidden, they keep their filter and selection. */
export function Tickets({ hidden }: { hidden: boolean }) {
  const t = useT();
  const me = useMe();
  const navigate = useNavigate();
  const now = useNow(10_000);
  const openId = useMatch(`${deskPath}/tickets/:id`)?.params.id;
  const [view, setView] = useSessionStorage<View>({
    key: "flowai.desk.view",
    defaultValue: "mine",
    getInitialValueInEffect: false,
  });
  const [search, setSearch] = useSearchParams();
  const linked = viewNames.find((name) => name === search.get("view"));
  useEffect(() => {
    if (!linked) return;
    setView(linked);
    setSearch({}, { replace: true });
  }, [linked, setView, setSearch]);
  const [queue, setQueue] = useState<string>();
  const [kind, setKind] = useState<Ticket["kind"]>();
  // Absent unless the attendant is selecting.
  const [selection, setSelection] = useState<string[]>();
  const list = useTicketList(view, queue, kind);
  const withAgents = useAgentCount();
  const hasAI = withAgents !== undefined;
  const counts = useCounts().data;
  const sizes = { mine: counts?.mine, waiting: counts?.waiting, all: counts?.open, closed: 0, ai: withAgents };
  const tabs = viewNames.filter((name) => name !== "ai" || hasAI || view === "ai");
  // What is on hold needs nobody's eye.
  const held = (ticket: { status: string }) => Number(view === "mine" && ticket.status === "held");
  const tickets = (list.data ?? []).toSorted((a, b) => held(a) - held(b));

  const show = (next: View) => {
    setView(next);
    setKind(undefined);
    setSelection(undefined);
  };
  const step = (by: number) => {
    const at = tickets.findIndex(({ id }) => id === openId);
    const next = tickets[at < 0 ? 0 : at + by];
    if (next) void navigate(ticketPath(next.id));
  };
  const toggle = (id: string) =>
    setSelection((ids = []) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]));
  useShortcuts({
    next: () => step(1),
    previous: () => step(-1),
    ...Object.fromEntries(tabs.map((name) => [name, () => show(name)])),
  });
  if (hidden) return null;

  const empty =
    queue || kind ? (
      <EmptyState icon={IconFilter} title={t(kind ? "empty.ofKind" : "empty.filtered")} />
    ) : (
      <EmptyState
        icon={emptyIcons[view]}
        title={t(`empty.${view}`)}
        description={t(view === "mine" && me.presence !== "online" ? "empty.awayHint" : `empty.${view}Hint`)}
        action={
          view === "mine" &&
          !!sizes.waiting && (
            <Button variant="default" onClick={() => show("waiting")}>
              {t("empty.seeWaiting", { count: sizes.waiting })}
            </Button>
          )
        }
      />
    );
  return (
    <Tabs className={css.tickets} value={view} onChange={(next) => show(next as View)}>
      <Tabs.List className={css.tabs} grow>
        {tabs.map((name) => (
          <Tabs.Tab key={name} value={name}>
            {t(`list.${name}`)}{" "}
            {!!sizes[name] && (
              <span className={css.count} data-view={name}>
                {sizes[name]}
              </span>
            )}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <ListBar
        queue={queue}
        onQueue={setQueue}
        kind={kind}
        onKind={view === "closed" && hasAI && setKind}
        selecting={!!selection}
        onSelect={
          view !== "closed" &&
          view !== "ai" &&
          (tickets.length > 0 || !!selection) &&
          (() => setSelection(selection ? undefined : []))
        }
      />
      <Tabs.Panel key={view} value={view} className={css.scroll}>
        <Loaded query={list} skeleton={<RowsSkeleton avatar rows={6} />}>
          {() =>
            tickets.length === 0 ? (
              empty
            ) : (
              <ul className={css.rows}>
                {tickets.map((ticket) => (
                  <TicketRow
                    key={ticket.id}
                    ticket={ticket}
                    now={now}
                    current={ticket.id === openId}
                    showAssignee={view !== "mine"}
                    selected={selection?.includes(ticket.id)}
                    onToggle={() => toggle(ticket.id)}
                  />
                ))}
              </ul>
            )
          }
        </Loaded>
        {list.hasNextPage && (
          <Button
            variant="subtle"
            m="xs"
            flex="none"
            loading={list.isFetchingNextPage}
            onClick={() => list.fetchNextPage()}
          >
            {t("list.more")}
          </Button>
        )}
      </Tabs.Panel>
      {selection && <BulkBar tickets={tickets} selection={selection} onChange={setSelection} />}
    </Tabs>
  );
}
