import { Button, Drawer } from "@mantine/core";
import { useMediaQuery } from "@mantine/hooks";
import { IconLock } from "@tabler/icons-react";
import { useState } from "react";
import { Link, useLocation, useParams, useSearchParams } from "react-router";
import { isProblem } from "../../api";
import { EmptyState, ErrorState, RowsSkeleton } from "../../ui";
import { type Failing, useLastError } from "../../ui/hooks";
import { ContactPane } from "../contact/ContactPane";
import { useChat, useLiveChat } from "../data/history";
import { useShelf } from "../data/shelf";
import { useTicket, useTicketsOf } from "../data/tickets";
import type { Ticket } from "../data/types";
import { useWork } from "../data/work";
import css from "../desk.module.css";
import { deskPath } from "../paths";
import { useShortcuts } from "../shortcuts";
import { useT } from "../texts";
import { Conversation } from "./Conversation";
import type { Target } from "./useTarget";

export function OpenTicket() {
  const query = useTicket(useParams().id ?? "");
  const { key: visit } = useLocation();
  const ticket = query.data;
  if (!ticket || isProblem(query.error, 404)) return <Unopened query={query} />;
  return <Panes key={ticket.chatId} chatId={ticket.chatId} named={ticket} visit={visit} />;
}

export function OpenChat() {
  const { id = "" } = useParams();
  const { key: visit } = useLocation();
  const messageId = useSearchParams()[0].get("message") ?? undefined;
  return <Panes key={id} chatId={id} messageId={messageId} visit={visit} />;
}

interface Props {
  chatId: string;
  /** The ticket or the message that the address names. */
  named?: Ticket;
  messageId?: string;
  visit: string;
}

/** A chat's conversation and its contact. The ticket at work is the open one, whichever led here. */
function Panes({ chatId, named, messageId, visit }: Props) {
  const t = useT();
  const { preferences } = useWork();
  const query = useChat(chatId);
  const tickets = useTicketsOf(chatId);
  const wide = useMediaQuery("(width >= 75em)", false, { getInitialValueInEffect: false });
  const hidden = useShelf(preferences, (all) => !!all.hideContact);
  const [drawn, setDrawn] = useState(false);
  // The visit in which the named ticket was the chat's latest. If another follows it meanwhile, the log stays put.
  const [watched, setWatched] = useState<string>();
  const toggleContact = () =>
    wide ? preferences.update((all) => ({ ...all, hideContact: !hidden })) : setDrawn(!drawn);
  useShortcuts({ contact: toggleContact });
  useLiveChat(chatId);

  const chat = query.data;
  if (!chat || isProblem(query.error, 404)) return <Unopened query={query} />;
  if (!tickets.data) return <Unopened query={tickets} />;
  const latest = tickets.data[0];
  const ticket = latest && latest.status !== "closed" && latest.id !== named?.id ? latest : (named ?? latest);
  if (named?.id === latest?.id && watched !== visit) setWatched(visit);
  const earlier = watched !== visit && named && latest && named.number < latest.number ? named.id : undefined;
  const target: Target = { visit, messageId, ticketId: earlier };
  const contact = <ContactPane chat={chat} ticket={ticket} onLeave={() => setDrawn(false)} />;
  return (
    <>
      <Conversation
        chat={chat}
        ticket={ticket}
        target={target}
        onContact={toggleContact}
        contactShown={wide && !hidden}
      />
      {wide && !hidden && (
        <aside className={css.contact} aria-label={t("contact.title")}>
          {contact}
        </aside>
      )}
      <Drawer
        opened={drawn && !wide}
        onClose={() => setDrawn(false)}
        title={t("contact.title")}
        position="right"
        size={380}
        styles={{ body: { padding: 0 } }}
        closeButtonProps={{ "aria-label": t("dismiss") }}
      >
        {contact}
      </Drawer>
    </>
  );
}

function Unopened({ query }: { query: Failing & { refetch(): unknown } }) {
  const t = useT();
  const error = useLastError(query);
  const back = (
    <Button component={Link} to={deskPath} variant="default">
      {t("back")}
    </Button>
  );
  if (!error) {
    return (
      <div className={css.opening}>
        <RowsSkeleton avatar rows={1} />
      </div>
    );
  }
  return (
    <div className={css.centered}>
      {isProblem(error, 404) ? (
        <EmptyState icon={IconLock} title={t("gone.title")} description={t("gone.text")} action={back} />
      ) : (
        <ErrorState error={error} onRetry={query.refetch} />
      )}
    </div>
  );
}
