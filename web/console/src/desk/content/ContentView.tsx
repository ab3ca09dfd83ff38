import {
  IconArrowForwardUp,
  IconForms,
  IconHandClick,
  IconHelpHexagon,
  IconSparkles,
  IconTemplate,
} from "@tabler/icons-react";
import { useTemplates } from "../data/catalog";
import type { Message, TemplateValues } from "../data/types";
import { layoutOf, render } from "../templates/template";
import { useT } from "../texts";
import css from "./content.module.css";
import { MediaView } from "./MediaView";
import { Answers, Cards, ContactTile, Options, Order, Origin, PixTile, PlaceTile } from "./Parts";
import { RichText } from "./RichText";
import type { Shown } from "./shown";
import { Tile } from "./Tile";

interface Props {
  shown: Shown;
  /** Whose templates to look in. */
  channel: string;
  file?: Message["file"];
}

/** Draws whatever a message holds. */
export function ContentView({ shown, channel, file }: Props) {
  const t = useT();
  return (
    <div className={css.content}>
      {shown.forwarded && (
        <div className={css.remark}>
          <IconArrowForwardUp size={13} /> {t("content.forwarded")}
        </div>
      )}
      {shown.tapped && (
        <div className={css.remark}>
          <IconHandClick size={13} /> {t("content.tapped")}
        </div>
      )}
      {shown.origin && <Origin origin={shown.origin} />}
      {shown.media && <MediaView media={shown.media} file={file} />}
      {file?.transcript && (
        <figure className={css.transcript}>
          <figcaption className={css.remark}>
            <IconSparkles size={13} /> {t("content.transcript")}
          </figcaption>
          <span dir="auto">{file.transcript}</span>
        </figure>
      )}
      {shown.header && <strong>{shown.header}</strong>}
      {shown.text && <RichText text={shown.text} />}
      {shown.reaction && <RichText text={shown.reaction} />}
      {shown.footer && <div className={css.footer}>{shown.footer}</div>}
      {shown.template && <SentTemplate values={shown.template} channel={channel} />}
      {shown.location && <PlaceTile place={shown.location} />}
      {shown.contacts?.map((contact) => (
        <ContactTile key={`${contact.name} ${contact.phone}`} contact={contact} />
      ))}
      {shown.pix && <PixTile pix={shown.pix} />}
      {shown.form && (
        <Tile icon={IconForms} title={shown.form.button}>
          <span>{t("content.form")}</span>
        </Tile>
      )}
      {shown.answers && <Answers answers={shown.answers} />}
      {shown.order && <Order lines={shown.order} />}
      {shown.cards && <Cards cards={shown.cards} />}
      <Options buttons={shown.buttons} link={shown.link} label={shown.listLabel} />
      {shown.unsupported && (
        <Tile icon={IconHelpHexagon} title={t("content.unsupported")}>
          <span>{t("content.unsupportedHint")}</span>
          {shown.unsupported !== "unsupported" && <span className={css.code}>{shown.unsupported}</span>}
        </Tile>
      )}
    </div>
  );
}

/** A message keeps only a template's values. Its text is the channel's, for as long as Meta has it. */
function SentTemplate({ values, channel }: { values: TemplateValues; channel: string }) {
  const t = useT();
  const found = useTemplates(channel).data?.find(
    ({ name, language }) => name === values.name && language === values.language.replace("-", "_"),
  );
  const layout = layoutOf(found?.components);
  const bare = [...(values.header ?? []), ...(values.body ?? [])].map(({ text }) => text).join(" · ");
  return (
    <>
      <div className={css.remark}>
        <IconTemplate size={13} /> {t("content.template", { name: values.name })}
      </div>
      <ContentView
        channel={channel}
        shown={layout.body ? render(layout, values) : { text: bare, media: values.headerMedia }}
      />
    </>
  );
}
