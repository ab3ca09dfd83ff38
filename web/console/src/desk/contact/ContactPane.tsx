import { Anchor, Badge, Group, Text } from "@mantine/core";
import { Link } from "react-router";
import { atLeast, useMe } from "../../api";
import { useFormat, useNow } from "../../i18n";
import { Loaded, RowsSkeleton } from "../../ui";
import { useQueueTitle } from "../data/catalog";
import { useContactTickets, useFlowSession } from "../data/history";
import type { Chat, Ticket } from "../data/types";
import { Flag } from "../Flag";
import { ticketPath, turnsPath } from "../paths";
import { useT } from "../texts";
import { chainOf, outcomeOf } from "../wording";
import css from "./contact.module.css";
import { Profile } from "./Profile";
import { Datum, Fact, Section } from "./Section";

interface Props {
  chat: Chat;
  ticket?: Ticket;
  /** Called when a link leads to another conversation. */
  onLeave(): void;
}

/** The third pane: who the customer is, and what is known of them. */
export function ContactPane({ chat, ticket, onLeave }: Props) {
  return (
    <>
      <Profile chat={chat} ticket={ticket} onLeave={onLeave} />
      {ticket && <TicketFacts ticket={ticket} />}
      <Variables chat={chat} />
      <Earlier chat={chat} except={ticket?.id} onLeave={onLeave} />
    </>
  );
}

function TicketFacts({ ticket }: { ticket: Ticket }) {
  const t = useT();
  const format = useFormat();
  const me = useMe();
  const now = useNow(10_000);
  const queueTitle = useQueueTitle();
  const { firstResponseSeconds: answered, closedAt } = ticket;
  const ai = ticket.kind === "ai";
  const due = (at?: string) => {
    if (!at || closedAt) return undefined;
    const left = Date.parse(at) - now;
    const time = format.duration(Math.abs(left));
    return left > 0 ? t("facts.dueIn", { time }) : <span className={css.late}>{t("facts.lateBy", { time })}</span>;
  };
  return (
    <Section title={t("facts.title", { number: ticket.number })}>
      <dl className={css.facts}>
        <Fact name={t("facts.agents")} value={ai && chainOf(ticket, Infinity)} />
        <Fact
          name={t(ai ? "facts.watchedBy" : "queue")}
          value={queueTitle(ticket.queue) || t(ai ? "facts.supervisors" : "noQueue")}
        />
        <Fact name={t("facts.assignee")} value={ticket.assignee?.name} />
        <Fact name={t("facts.opened")} value={`${format.day(ticket.openedAt)}, ${format.time(ticket.openedAt)}`} />
        <Fact name={t("facts.priority")} value={ticket.priority || undefined} />
        <Fact
          name={t("facts.firstResponse")}
          value={answered === undefined ? due(ticket.firstResponseDue) : format.duration(answered * 1000)}
        />
        <Fact name={t("facts.resolution")} value={due(ticket.resolutionDue)} />
        <Fact name={t("facts.outcome")} value={closedAt && outcomeOf(ticket)} />
        <Fact name={t("tags")} value={ticket.tags.join(", ")} />
        <Fact name={t("facts.rating")} value={ticket.rating && `★ ${ticket.rating}/5`} />
      </dl>
      {ai && atLeast(me, "supervisor") && (
        <Anchor component={Link} to={turnsPath(ticket.id)} display="inline-block" fz={13} mt={8}>
          {t("facts.debug")}
        </Anchor>
      )}
    </Section>
  );
}

function Variables({ chat }: { chat: Chat }) {
  const t = useT();
  return (
    <Section title={t("contact.variables")}>
      <Loaded query={useFlowSession(chat)} skeleton={<RowsSkeleton rows={1} />}>
        {({ flow, block, variables = {} }) =>
          flow ? (
            <dl className={css.facts}>
              <Fact name={t("contact.flow")} value={[flow, block].filter(Boolean).join(" › ")} />
              {Object.entries(variables).map(([name, value]) => (
                <Datum key={name} name={name} value={value} />
              ))}
            </dl>
          ) : (
            <p className={css.none}>{t("contact.noFlow")}</p>
          )
        }
      </Loaded>
    </Section>
  );
}

function Earlier({ chat, except, onLeave }: { chat: Chat; except?: string; onLeave(): void }) {
  const t = useT();
  const format = useFormat();
  const queueTitle = useQueueTitle();
  return (
    <Section title={t("contact.earlier")}>
      <Loaded query={useContactTickets(chat)} skeleton={<RowsSkeleton rows={1} />}>
        {(all) => {
          const tickets = all.filter(({ id }) => id !== except);
          if (tickets.length === 0) return <p className={css.none}>{t("contact.noEarlier")}</p>;
          return tickets.map((ticket) => (
            <Link key={ticket.id} className={css.earlier} to={ticketPath(ticket.id)} onClick={onLeave}>
              <Group gap={6} wrap="nowrap">
                <Text fz={13} fw={560} truncate>
                  {[`#${ticket.number}`, ticket.kind === "ai" ? ticket.agentChain?.at(-1) : queueTitle(ticket.queue)]
                    .filter(Boolean)
                    .join(" · ")}
                </Text>
                {ticket.kind === "ai" && <Flag tone="ai" text={t("ai.name")} />}
                <Text size="xs" c="dimmed" flex="none" ml="auto">
                  {format.recent(ticket.openedAt)}
                </Text>
              </Group>
              <Text size="xs" c="dimmed">
                {[
                  ticket.closedAt ? outcomeOf(ticket) : t(`ticketStatus.${ticket.status}`),
                  ticket.assignee?.name,
                  ticket.rating && `★ ${ticket.rating}`,
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </Text>
              {ticket.tags.map((tag) => (
                <Badge key={tag} size="sm" color="gray" mr={4}>
                  {tag}
                </Badge>
              ))}
            </Link>
          ));
        }}
      </Loaded>
    </Section>
  );
}
