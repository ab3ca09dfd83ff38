import { Center, Checkbox } from "@mantine/core";
import { IconArrowBackUp, IconClock, IconPlayerPause } from "@tabler/icons-react";
import { useEffect, useRef } from "react";
import { Link } from "react-router";
import { useFormat } from "../../i18n";
import { Avatar } from "../../ui";
import { useQueueTitle } from "../data/catalog";
import { useShelf } from "../data/shelf";
import type { Ticket } from "../data/types";
import { useWork } from "../data/work";
import { Flag } from "../Flag";
import { ticketPath } from "../paths";
import { useT } from "../texts";
import { chainOf, gist, named, nameOf, outcomeOf } from "../wording";
import css from "./lists.module.css";

interface Props {
  ticket: Ticket;
  now: number;
  current: boolean;
  showAssignee: boolean;
  /** Absent unless the attendant is selecting. */
  selected?: boolean;
  onToggle(): void;
}

export function TicketRow({ ticket, now, current, showAssignee, selected, onToggle }: Props) {
  const t = useT();
  const queueTitle = useQueueTitle();
  const { drafts, outbox } = useWork();
  const draft = useShelf(drafts, (all) => (current ? "" : all[ticket.id]?.reply.trim()));
  const refused = useShelf(drafts, (all) => !!all[ticket.id]?.refusal);
  const stalled = useShelf(outbox, (all) => all.some((letter) => letter.ticketId === ticket.id && letter.stalled));
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (current) row.current?.scrollIntoView({ block: "nearest" });
  }, [current]);

  const { contact, preview, unread, status } = ticket;
  const open = status !== "closed";
  const ai = ticket.kind === "ai";
  const facts = (
    ai
      ? [open ? chainOf(ticket, 2) : outcomeOf(ticket)]
      : [queueTitle(ticket.queue), showAssignee && ticket.assignee?.name]
  ).filter(Boolean);
  const body = (
    <span className={css.body}>
      <span className={css.line}>
        <bdi className={css.name}>{nameOf(contact)}</bdi>
        <Since ticket={ticket} now={now} />
      </span>
      <span className={css.line}>
        <span className={css.preview} data-unread={unread > 0}>
          {draft && open ? (
            <>
              <em>{t("list.draft")}</em> {draft}
            </>
          ) : (
            <>
              {preview?.direction === "out" && <IconArrowBackUp size={13} aria-label={t("list.answered")} />}
              {preview ? gist(preview) : named("opened", ticket.openReason)}
            </>
          )}
        </span>
        {unread > 0 && (
          <span className={css.unread} role="img" aria-label={t("list.unread", { count: unread })}>
            {unread}
          </span>
        )}
      </span>
      <span className={css.line}>
        <span className={css.meta}>{[`#${ticket.number}`, ...facts].join(" · ")}</span>
        {open && (refused || stalled) && <Flag tone="bad" text={t("status.failed")} />}
        {open && ticket.openReason === "error" && <Flag tone="bad" text={t("list.error")} />}
        {open && !!ticket.breached?.length && <Flag tone="bad" text={t("list.late")} />}
        {open && ticket.priority > 0 && <Flag tone="warn" text={t("list.priority")} />}
        {open && ai && ticket.cause && <Flag tone="bad" text={t("list.aiError")} />}
        {ai && <Flag tone="ai" text={t("ai.name")} />}
        {!!ticket.rating && <Flag tone="warn" text={`★ ${ticket.rating}`} />}
      </span>
    </span>
  );
  return (
    <li ref={row}>
      {selected === undefined ? (
        <Link className={css.row} to={ticketPath(ticket.id)} aria-current={current}>
          <Avatar name={contact.name} channel={ticket.channelType} size={38} />
          {body}
        </Link>
      ) : (
        // biome-ignore lint/a11y/noLabelWithoutControl: Checkbox draws one
        <label className={css.row}>
          <Center w={38} h={38} flex="none">
            <Checkbox aria-label={nameOf(contact)} checked={selected} onChange={onToggle} />
          </Center>
          {body}
        </label>
      )}
    </li>
  );
}

/** How long the customer has waited for a word, or else when the ticket last moved. */
function Since({ ticket, now }: { ticket: Ticket; now: number }) {
  const t = useT();
  const format = useFormat();
  if (ticket.heldUntil) {
    const today = format.day(ticket.heldUntil) === format.day(now);
    return (
      <span className={css.time} title={t("banner.held", { time: format.dateTime(ticket.heldUntil) })}>
        <IconPlayerPause size={12} aria-label={t("ticketStatus.held")} />
        {today ? format.time(ticket.heldUntil) : format.day(ticket.heldUntil)}
      </span>
    );
  }
  if (!ticket.awaitingSince) {
    return <span className={css.time}>{format.recent(ticket.closedAt ?? ticket.updatedAt)}</span>;
  }
  const waited = now - Date.parse(ticket.awaitingSince);
  return (
    <span className={css.time} data-waiting title={t("list.waitingFor")}>
      <IconClock size={12} aria-label={t("list.waitingFor")} />
      {waited < 60_000 ? t("list.justNow") : format.duration(waited)}
    </span>
  );
}
