import { Button, Center, Text } from "@mantine/core";
import { useIntersection } from "@mantine/hooks";
import { IconArrowDown } from "@tabler/icons-react";
import { Fragment, useEffect, useMemo, useState } from "react";
import { useMe } from "../../api";
import { useFormat } from "../../i18n";
import { Loaded } from "../../ui";
import { useHistory, useTicketEvents } from "../data/history";
import { useShelf } from "../data/shelf";
import type { Chat, Ticket } from "../data/types";
import { useWork } from "../data/work";
import { Tool } from "../Tool";
import { useT } from "../texts";
import { WhyDrawer } from "../why/WhyDrawer";
import css from "./conversation.module.css";
import { EventLine } from "./EventLine";
import { entriesOf } from "./entries";
import { MessageBubble } from "./MessageBubble";
import { PendingBubble } from "./PendingBubble";
import { useScroll } from "./useScroll";
import { type Target, useTarget } from "./useTarget";

interface Props {
  chat: Chat;
  /** The ticket in which the user may answer, if any. */
  ticket?: Ticket;
  target: Target;
  /** An agent has the conversation. No event tells of a customer's message until it has answered. */
  watching: boolean;
}

/** A chat's whole history, across its tickets. */
export function Timeline({ chat, ticket, target, watching }: Props) {
  const t = useT();
  const me = useMe();
  const format = useFormat();
  const { outbox } = useWork();
  const letters = useShelf(outbox, (all) => all).filter(({ chatId }) => chatId === chat.id);
  const { query, earlier } = useHistory(chat.id, watching || letters.some(({ messageId }) => messageId));
  const events = useTicketEvents(chat.id).data;
  const history = query.data;
  const entries = useMemo(
    () => (history ? entriesOf(history.messages, events ?? [], !history.older) : []),
    [history, events],
  );
  const { scroller, content, onScroll, atEnd, toEnd, reveal } = useScroll();
  const [explained, setExplained] = useState<string>();

  const stored = (letter: { messageId?: string }) => !!history?.messages.some(({ id }) => id === letter.messageId);
  useEffect(() => {
    for (const letter of letters) if (stored(letter)) outbox.forget(letter.key);
  });
  const lastWritten = letters.at(-1)?.key;
  useEffect(() => {
    if (lastWritten) toEnd();
  }, [lastWritten, toEnd]);

  const { visit, messageId, ticketId } = target;
  useEffect(() => {
    if (visit && !messageId && !ticketId) toEnd();
  }, [visit, messageId, ticketId, toEnd]);

  const last = entries.at(-1);
  const lastIsMine = last?.kind === "message" && last.message.user?.id === me.id;
  const older = history?.older;
  const loadOlder = older && !earlier.isPending && !earlier.isError ? () => earlier.mutate(older) : undefined;
  useTarget(target, entries, reveal, events && loadOlder);
  // The button is new with each page, so that it is looked for again after the page has moved it.
  const top = useIntersection();
  useEffect(() => {
    if (top.entry?.isIntersecting && top.entry.target.isConnected) loadOlder?.();
  });

  return (
    <div className={css.timeline}>
      <div
        ref={scroller}
        className={css.scroller}
        role="log"
        aria-label={t("history.title")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={onScroll}
      >
        <div ref={content} className={css.entries}>
          {older && (
            <Center key={older} ref={top.ref} h={40}>
              <Button size="xs" variant="subtle" loading={earlier.isPending} onClick={() => earlier.mutate(older)}>
                {t(earlier.isError ? "history.olderFailed" : "history.older")}
              </Button>
            </Center>
          )}
          <Loaded query={query}>
            {() =>
              entries.length + letters.length === 0 && (
                <Text c="dimmed" ta="center" p="xl">
                  {t("history.empty")}
                </Text>
              )
            }
          </Loaded>
          {entries.map((entry, index) => {
            const [day, before] = [format.day(entry.at), entries[index - 1]];
            return (
              <Fragment key={entry.key}>
                {(!before || format.day(before.at) !== day) && <div className={css.day}>{day}</div>}
                {entry.kind === "event" ? (
                  <EventLine event={entry.event} />
                ) : (
                  <MessageBubble
                    entry={entry}
                    channel={chat.channel}
                    ticketId={ticket?.id}
                    windowOpen={!!ticket?.windowOpen}
                    onReveal={reveal}
                    onWhy={setExplained}
                  />
                )}
              </Fragment>
            );
          })}
          {letters
            .filter((letter) => !stored(letter))
            .map((letter, index) => (
              <PendingBubble
                key={letter.key}
                letter={letter}
                channel={chat.channel}
                continues={index > 0 || lastIsMine}
              />
            ))}
        </div>
      </div>
      <WhyDrawer chatId={chat.id} messageId={explained} onClose={() => setExplained(undefined)} />
      {!atEnd && (
        <Tool
          className={css.toEnd}
          icon={IconArrowDown}
          variant="default"
          size={36}
          label={t("history.toEnd")}
          onClick={toEnd}
        />
      )}
    </div>
  );
}
