import {
  type Icon,
  IconArrowBackUp,
  IconCopy,
  IconExternalLink,
  IconFileText,
  IconList,
  IconMapPin,
  IconPhone,
  IconPhoto,
  IconVideo,
} from "@tabler/icons-react";
import { RichText } from "../desk/content/RichText";
import { Avatar } from "../ui";
import { type Draft, filled } from "./draft";
import classes from "./templates.module.css";
import { useT } from "./texts";
import { word } from "./wording";

const marks: Record<string, Icon | undefined> = {
  IMAGE: IconPhoto,
  VIDEO: IconVideo,
  DOCUMENT: IconFileText,
  LOCATION: IconMapPin,
  QUICK_REPLY: IconArrowBackUp,
  URL: IconExternalLink,
  PHONE_NUMBER: IconPhone,
  COPY_CODE: IconCopy,
};

/** A template with its examples, as a customer's phone shows it. `picture` is the address of an image for its header. */
export function Phone({ channel, draft, picture }: { channel: string; draft: Draft; picture?: string }) {
  const t = useT();
  const Media = marks[draft.format];
  // WhatsApp folds a long list of buttons.
  const buttons = draft.buttons.length > 3 ? draft.buttons.slice(0, 2) : draft.buttons;
  return (
    <section className={classes.phone} aria-label={t("phone.title")}>
      <header>
        <Avatar name={channel} size={28} />
        {channel}
      </header>
      <div className={classes.bubble}>
        {Media && (
          <div className={classes.media}>
            {picture ? <img src={picture} alt="" /> : <Media size={32} aria-label={word("format", draft.format)} />}
          </div>
        )}
        <div className={classes.words}>
          {draft.format === "TEXT" && draft.header && <b>{filled(draft, "header")}</b>}
          {draft.body.trim() ? <RichText text={filled(draft, "body").trim()} /> : <small>{t("phone.empty")}</small>}
          {draft.footer && <small>{draft.footer}</small>}
        </div>
        {buttons.map(({ key, type, text }) => {
          const Mark = marks[type] ?? IconList;
          return (
            <div key={key} className={classes.button}>
              <Mark size={15} aria-hidden />
              {text || word("button", type)}
            </div>
          );
        })}
        {buttons.length < draft.buttons.length && (
          <div className={classes.button}>
            <IconList size={15} aria-hidden />
            {t("phone.more")}
          </div>
        )}
      </div>
    </section>
  );
}
