import { useDebouncedValue } from "@mantine/hooks";
import { IconArrowBackUp, IconSearch } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { api, ok } from "../../api";
import { useFormat } from "../../i18n";
import { Avatar, EmptyState, Loaded, RowsSkeleton } from "../../ui";
import { chatPath } from "../paths";
import { useT } from "../texts";
import { fold, nameOf, phoneText } from "../wording";
import css from "./lists.module.css";

const shortest = 2;

export function SearchResults({ sought }: { sought: string }) {
  const t = useT();
  const format = useFormat();
  const [q] = useDebouncedValue(sought, 250);
  const found = useQuery({
    queryKey: ["search", q],
    queryFn: ({ signal }) => ok(api.GET("/search", { params: { query: { q } }, signal })),
    enabled: q.length >= shortest,
    placeholderData: keepPreviousData,
    meta: { still: true },
  });
  if (sought.length < shortest) return <EmptyState icon={IconSearch} title={t("search.keepTyping")} />;

  return (
    <section className={css.scroll} aria-label={t("search.results")}>
      <Loaded query={found} skeleton={<RowsSkeleton avatar />}>
        {({ contacts, messages }) => (
          <>
            {contacts.length + messages.length === 0 && (
              <EmptyState icon={IconSearch} title={t("search.nothing")} description={t("search.hint")} />
            )}
            {contacts.length > 0 && <h2 className={css.heading}>{t("search.contacts")}</h2>}
            <ul className={css.rows} hidden={contacts.length === 0}>
              {contacts.map((contact) => (
                <li key={contact.chatId}>
                  <Link className={css.row} to={chatPath(contact.chatId)}>
                    <Avatar name={contact.name} channel={contact.channelType} size={38} />
                    <span className={css.body}>
                      <bdi className={css.name}>
                        <Marked text={nameOf(contact)} sought={q} />
                      </bdi>
                      <span className={css.preview}>
                        {[phoneText(contact.phone ?? ""), contact.channel].filter(Boolean).join(" · ")}
                      </span>
                    </span>
                  </Link>
                </li>
              ))}
            </ul>
            {messages.length > 0 && <h2 className={css.heading}>{t("search.messages")}</h2>}
            <ul className={css.rows} hidden={messages.length === 0}>
              {messages.map((message) => (
                <li key={message.id}>
                  <Link className={css.row} to={chatPath(message.chatId, message.id)}>
                    <span className={css.body}>
                      <span className={css.line}>
                        <bdi className={css.name}>{nameOf({ name: message.contactName })}</bdi>
                        <span className={css.time}>{format.recent(message.createdAt)}</span>
                      </span>
                      <span className={css.excerpt}>
                        {message.direction === "out" && <IconArrowBackUp size={13} aria-label={t("list.answered")} />}{" "}
                        <Marked text={message.text} sought={q} />
                      </span>
                    </span>
                  </Link>
                </li>
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </section>
  );
}

const lead = 8;

/** The text from shortly before the first word that was sought, with every such word marked. */
function Marked({ text, sought }: { text: string; sought: string }) {
  const wanted = fold(sought).match(/[\p{L}\p{N}]+/gu) ?? [];
  const pieces = text.split(/([\p{L}\p{N}\p{M}]+)/u).map((piece, at) => {
    return { at, piece, hit: wanted.some((word) => fold(piece).startsWith(word)) };
  });
  const from = Math.max(0, pieces.findIndex(({ hit }) => hit) - 2 * lead);
  return (
    <>
      {from > 0 && "…"}
      {pieces.slice(from, from + 100).map(({ at, piece, hit }) => (hit ? <mark key={at}>{piece}</mark> : piece))}
    </>
  );
}
