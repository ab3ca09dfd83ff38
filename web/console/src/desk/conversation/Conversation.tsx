import { useDocumentVisibility, useWindowEvent } from "@mantine/hooks";
import { type DragEvent, useEffect, useState } from "react";
import { api, atLeast, useMe } from "../../api";
import { Composer } from "../composer/Composer";
import { NoTicket } from "../composer/NoTicket";
import { useUploads } from "../composer/useUploads";
import { about } from "../data/tickets";
import type { Chat, Ticket } from "../data/types";
import { useT } from "../texts";
import { Banners } from "./Banners";
import css from "./conversation.module.css";
import { Header } from "./Header";
import { Summary } from "./Summary";
import { Timeline } from "./Timeline";
import type { Target } from "./useTarget";

interface Props {
  chat: Chat;
  /** The open ticket, or else a closed one. */
  ticket?: Ticket;
  target: Target;
  contactShown: boolean;
  onContact(): void;
}

export function Conversation({ chat, ticket, target, contactShown, onContact }: Props) {
  const t = useT();
  const me = useMe();
  const open = ticket?.status === "closed" ? undefined : ticket;
  const withPeople = open?.kind === "human" ? open : undefined;
  const mayWork = !open?.assignee || open.assignee.id === me.id || atLeast(me, "supervisor");
  const workable = mayWork ? withPeople : undefined;
  const uploads = useUploads(workable?.id);
  const [dropping, setDropping] = useState(false);
  useRead(open?.assignee?.id === me.id ? open : undefined);
  // A file that misses its mark must not replace the console.
  useWindowEvent("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  useWindowEvent("drop", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());

  const takes = (event: DragEvent) => !!workable?.windowOpen && event.dataTransfer.types.includes("Files");
  return (
    <section
      className={css.conversation}
      aria-label={t("conversation")}
      data-immersive
      onDragOver={(event) => setDropping(takes(event))}
      onDragLeave={(event) => event.currentTarget.contains(event.relatedTarget as Node) || setDropping(false)}
      onDrop={(event) => {
        setDropping(false);
        if (takes(event)) uploads.add([...event.dataTransfer.files]);
      }}
    >
      <Header chat={chat} ticket={ticket} workable={workable} contactShown={contactShown} onContact={onContact} />
      {open && <Banners ticket={open} workable={!!workable} />}
      {ticket?.summary && <Summary key={ticket.id} text={ticket.summary} />}
      <Timeline chat={chat} ticket={workable} target={target} watching={open?.kind === "ai"} />
      {withPeople ? (
        <Composer key={withPeople.id} ticket={withPeople} workable={!!workable} uploads={uploads} />
      ) : (
        <NoTicket chat={chat} ticket={ticket} />
      )}
      {dropping && <div className={css.dropping}>{t("composer.drop")}</div>}
    </section>
  );
}

/** Marks a ticket as read while it can be seen. */
function useRead(ticket?: Ticket): void {
  const visible = useDocumentVisibility() === "visible" && !document.hidden;
  const { id, unread, updatedAt } = ticket ?? {};
  useEffect(() => {
    // A failure only leaves the count as it is, until the next change.
    if (id && unread && updatedAt && visible) api.POST("/tickets/{id}/read", about({ id })).catch(() => undefined);
  }, [id, unread, updatedAt, visible]);
}
