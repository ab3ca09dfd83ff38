import {
  type Icon,
  IconCopy,
  IconExternalLink,
  IconFileText,
  IconForms,
  IconList,
  IconPhoto,
  IconVideo,
  IconVolume,
} from "@tabler/icons-react";
import type { Button } from "../../../../../shared/content";
import type { Schema } from "../../../api";
import { ContentView } from "../../../desk/content/ContentView";
import type { Shown } from "../../../desk/content/shown";
import { layoutOf, render } from "../../../desk/templates/template";
import { templateKey, useApprovedTemplates } from "../send/approvedTemplates";
import { useT } from "../texts";
import css from "./preview.module.css";

export type Channel = keyof Schema<"MessagePreview">;

/** One message as it arrives. Its words are drawn as at the desk, and what can be tapped as the channel does. */
export function Bubble({ content, channel }: { content: Schema<"Content">; channel: Channel }) {
  const t = useT();
  const { template, cards, reaction, quote, ...rest } = content;
  if (reaction) {
    return (
      <div className={css.theirs}>
        {t("preview.customer")} <span>{reaction}</span>
      </div>
    );
  }
  return (
    <>
      {template && <Approved template={template} />}
      {(!template && !cards) || rest.text ? <Body shown={rest} quotes={Boolean(quote)} channel={channel} /> : null}
      {cards && (
        <div className={css.cards}>
          {cards.map(({ title, imageUrl, ...card }, i) => (
            <Body
              key={i}
              shown={{ ...card, header: title, media: imageUrl ? { kind: "image" } : undefined }}
              channel={channel}
              isCard
            />
          ))}
        </div>
      )}
    </>
  );
}

function Approved({ template }: { template: Schema<"Template"> }) {
  const found = useApprovedTemplates().get(templateKey(template));
  const values = [...(template.header ?? []), ...(template.body ?? [])].map(({ text }) => text);
  const shown = found
    ? render(layoutOf(found.components), template)
    : { media: template.headerMedia, header: template.name, text: values.join("\n") };
  return (
    <Body shown={{ ...shown, buttons: shown.buttons?.map(({ id, title }) => ({ id, title })) }} channel="whatsapp" />
  );
}

const fileMarks: Record<string, Icon> = { video: IconVideo, audio: IconVolume, document: IconFileText };

interface BodyProps {
  shown: Shown;
  channel: Channel;
  quotes?: boolean;
  isCard?: boolean;
}

function Body({ shown, channel, quotes, isCard }: BodyProps) {
  const t = useT();
  const { buttons = [], list, listLabel, link, form, media, ...words } = shown;
  // The page may load nothing from another site, and a computed id names no file yet.
  const isStored = media?.fileId && !media.fileId.includes("‹");
  const FileMark = fileMarks[media?.kind ?? ""] ?? IconPhoto;
  const isList = channel === "whatsapp" && list && buttons.length > 0;
  const isAttached = isCard || (channel === "whatsapp" && !isList);
  const taps = [
    isList && { Mark: IconList, title: listLabel },
    link && { Mark: IconExternalLink, title: link.title },
    form && { Mark: IconForms, title: form.button },
    channel === "whatsapp" && words.pix && { Mark: IconCopy, title: t("preview.pay") },
    ...(isAttached ? buttons.map(({ title }) => ({ Mark: undefined, title })) : []),
  ].filter((tap) => typeof tap === "object");
  return (
    <>
      <div className={css.bubble}>
        <div className={css.words}>
          {quotes && <div className={css.quote}>{t("preview.customer")}</div>}
          {media && !isStored && (
            <div className={css.file}>
              <FileMark size={28} aria-hidden />
              {media.filename}
            </div>
          )}
          <ContentView key={media?.fileId} channel="" shown={{ ...words, media: isStored ? media : undefined }} />
        </div>
        {taps.map(({ Mark, title }, i) => (
          <div key={i} className={css.tap}>
            {Mark && <Mark size={15} aria-hidden />}
            {title}
          </div>
        ))}
      </div>
      {!isAttached && buttons.length > 0 && <Options buttons={buttons} className={isList ? css.sheet : css.pills} />}
    </>
  );
}

function Options({ buttons, className }: { buttons: Button[]; className?: string }) {
  return (
    <ul className={className}>
      {buttons.map(({ title, description }, i) => (
        <li key={i}>
          {title}
          {description && <small>{description}</small>}
        </li>
      ))}
    </ul>
  );
}
