import { useMe } from "../../api";
import { ContentView } from "../content/ContentView";
import type { Shown } from "../content/shown";
import type { Pending } from "../data/outbox";
import { useWork } from "../data/work";
import { useT } from "../texts";
import { Bubble, Trouble } from "./Bubble";
import css from "./bubble.module.css";
import { Ticks } from "./Ticks";

/** As the server will send the file. */
function kindOf(mimeType: string): string {
  if (/^image\/(jpeg|png|$)/.test(mimeType)) return "image";
  if (/^video\/(mp4|$)/.test(mimeType)) return "video";
  return mimeType.startsWith("audio/") ? "audio" : "document";
}

/** What the user has written, from the moment it leaves the box until the history has it. */
export function PendingBubble({
  letter,
  channel,
  continues,
}: {
  letter: Pending;
  channel: string;
  continues: boolean;
}) {
  const t = useT();
  const { name } = useMe();
  const { outbox } = useWork();
  const { text, file, template, quote, mode, stalled } = letter;
  const media = file && { kind: kindOf(file.mimeType), fileId: file.fileId, filename: file.name };
  const shown: Shown = { text, media, template };
  const joined = continues && mode === "reply";
  const author = mode === "note" ? t("history.note", { name }) : name;
  return (
    <Bubble
      voice={mode === "note" ? "note" : "person"}
      author={joined ? undefined : author}
      continues={joined}
      at={letter.at}
      shown={shown}
      ticks={<Ticks status={stalled ? "failed" : "pending"} />}
      failed={stalled}
      below={
        stalled && (
          <Trouble
            text={t("history.stalled")}
            actions={[
              [t("history.retry"), () => outbox.retry(letter.ticketId)],
              [t("history.discard"), () => outbox.forget(letter.key)],
            ]}
          />
        )
      }
    >
      {quote && (
        <div className={css.quote}>
          <span>{quote.text}</span>
        </div>
      )}
      <ContentView shown={shown} channel={channel} />
    </Bubble>
  );
}
