import { IconArrowBackUp, IconInfoCircle, IconRoute } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { memo } from "react";
import { ContentView } from "../content/ContentView";
import { type Shown, shownOf } from "../content/shown";
import { findMessage } from "../data/history";
import type { Letter } from "../data/outbox";
import { useWork } from "../data/work";
import { Tool } from "../Tool";
import { useT } from "../texts";
import { gist, named } from "../wording";
import { Bubble, Trouble } from "./Bubble";
import css from "./bubble.module.css";
import conversation from "./conversation.module.css";
import type { MessageEntry } from "./entries";
import { Ticks } from "./Ticks";

interface Props {
  entry: MessageEntry;
  channel: string;
  /** The ticket in which the user may answer, if any. */
  ticketId?: string;
  windowOpen: boolean;
  onReveal(key: string): void;
  onWhy(messageId: string): void;
}

export const MessageBubble = memo(function MessageBubble(props: Props) {
  const { entry, channel, ticketId, windowOpen, onReveal, onWhy } = props;
  const t = useT();
  const { drafts } = useWork();
  const { message, quoted, reactions, continues } = entry;
  if (message.type === "system") {
    return (
      <p className={conversation.event} data-entry={message.id}>
        <IconInfoCircle size={13} />
        {message.text || t("history.system")}
      </p>
    );
  }
  const out = message.direction === "out";
  const voice = !out
    ? "customer"
    : message.author === "human"
      ? "person"
      : message.author === "agent"
        ? "agent"
        : "bot";
  const author =
    voice === "person"
      ? (message.user?.name ?? t("history.outside"))
      : t(voice === "agent" ? "ai.name" : "history.bot");
  const shown = message.revokedAt ? undefined : shownOf(message);
  const quote = () =>
    ticketId && drafts.change(ticketId, { mode: "reply", quote: { id: message.id, text: gist(message) } });
  const remark = message.editedAt ? t("history.edited") : message.resent && t("history.resent");
  return (
    <Bubble
      id={message.id}
      voice={voice}
      author={out && !continues ? author : undefined}
      continues={continues}
      at={message.createdAt}
      shown={shown}
      remark={shown && remark && <i>{remark}</i>}
      ticks={out && <Ticks status={message.status} />}
      failed={!!message.failure}
      below={
        <>
          {reactions.length > 0 && (
            <div className={css.reactions} title={t("kind.reaction")}>
              {reactions.map(({ emoji }) => emoji).join(" ")}
            </div>
          )}
          {message.failure && shown && (
            <Failure
              entry={entry}
              shown={shown}
              ticketId={!entry.repeated && (windowOpen || shown.template) ? ticketId : undefined}
            />
          )}
        </>
      }
    >
      {/* A tap names the message with the button, which is nearly always the one above. */}
      {message.refersTo && shown && !shown.tapped && (
        <button type="button" className={css.quote} disabled={!quoted} onClick={() => quoted && onReveal(quoted.id)}>
          <span>{!quoted ? t("history.earlier") : quoted.revokedAt ? t("history.revoked") : gist(quoted)}</span>
        </button>
      )}
      {shown ? (
        <ContentView shown={shown} channel={channel} file={message.file} />
      ) : (
        <span className={css.gone}>{t("history.revoked")}</span>
      )}
      <div className={css.tools}>
        {ticketId && windowOpen && shown && message.providerId && (
          <Tool icon={IconArrowBackUp} size={28} label={t("history.quote")} onClick={quote} />
        )}
        <Tool icon={IconRoute} size={28} label={t("history.why")} onClick={() => onWhy(message.id)} />
      </div>
    </Bubble>
  );
});

/** What an attendant can send again: not the bot's buttons, nor its files by address. */
function copyOf({ text = "", media, template, buttons, link, form, pix, cards }: Shown): Partial<Letter> | undefined {
  if (buttons || link || form || pix || cards || (media && !media.fileId)) return undefined;
  const file = media?.fileId
    ? { fileId: media.fileId, name: media.filename ?? "", size: 0, mimeType: `${media.kind}/` }
    : undefined;
  return text || file || template ? { text, file, template } : undefined;
}

function Failure({ entry, shown, ticketId }: { entry: MessageEntry; shown: Shown; ticketId?: string }) {
  const t = useT();
  const { outbox } = useWork();
  const { message } = entry;
  const { code, reason = "" } = message.failure ?? {};
  const known = named("failure", `code${code}`);
  const copy = copyOf(shown);
  const retry = useMutation({
    async mutationFn(ticketId: string) {
      const { id, chatId, refersTo } = message;
      const quoted = entry.quoted ?? (refersTo ? await findMessage(chatId, refersTo) : undefined);
      const quote = quoted && { id: quoted.id, text: gist(quoted) };
      // The key is the failed message's, so that two people, or two tabs, send it once.
      outbox.post({ ticketId, chatId, mode: "reply", text: "", quote, ...copy }, `retry-${id}`);
    },
  });
  return (
    <Trouble
      text={t("history.failed", {
        reason: known === `code${code}` ? reason.replace(/^not sent: /, "") : `${known} (${code})`,
      })}
      actions={
        copy && ticketId && (retry.isIdle || retry.isError) ? [[t("history.retry"), () => retry.mutate(ticketId)]] : []
      }
    />
  );
}
