import { IconList, IconSparkles, IconTemplate } from "@tabler/icons-react";
import { useState } from "react";
import { ContentView } from "../../desk/content/ContentView";
import type { Shown } from "../../desk/content/shown";
import { Tile } from "../../desk/content/Tile";
import { useResources } from "../../resources/api";
import { FormDialog } from "./dialogs";
import { useT } from "./texts";
import css from "./trial.module.css";
import type { Content } from "./types";
import type { Player } from "./usePlayer";

interface Props {
  content: Content;
  agent?: string;
  player: Player;
}

/** A message of the bot, whose options can be tapped. */
export function Bubble({ content, agent, player }: Props) {
  const t = useT();
  const [filling, setFilling] = useState(false);
  const { buttons, cards, form, template, list, listLabel, ...rest } = content;
  const replies = template?.buttons?.flatMap(({ payload }) => (payload ? [{ id: payload, title: payload }] : []));
  return (
    <article className={css.bubble} data-voice={agent ? "agent" : "bot"} aria-label={agent ?? t("voices.bot")}>
      {agent && (
        <div className={css.remark}>
          <IconSparkles size={13} aria-hidden /> {agent}
        </div>
      )}
      <ContentView shown={rest} channel="" />
      {template && <TemplateView template={template} />}
      {cards && (
        <div className={css.cards}>
          {cards.map(({ title, text, imageUrl, link, buttons }, index) => (
            <div key={index}>
              <ContentView
                channel=""
                shown={{ header: title, text, link, media: imageUrl ? { kind: "image", url: imageUrl } : undefined }}
              />
              <Options buttons={buttons} player={player} />
            </div>
          ))}
        </div>
      )}
      {list && (
        <div className={css.remark}>
          <IconList size={13} aria-hidden /> {listLabel}
        </div>
      )}
      <Options buttons={buttons ?? replies} list={list} player={player} />
      {form && (
        <div className={css.options}>
          <button type="button" onClick={() => setFilling(true)}>
            {form.button}
          </button>
        </div>
      )}
      {filling && <FormDialog take={player.act} onClose={() => setFilling(false)} />}
    </article>
  );
}

function Options({ buttons, list, player }: Pick<Content, "buttons" | "list"> & { player: Player }) {
  if (!buttons?.length) return null;
  return (
    <div className={css.options} data-list={list || undefined}>
      {buttons.map(({ id, title, description }) => (
        <button key={id} type="button" onClick={() => player.send({ tap: id })}>
          {title}
          {description && <small>{description}</small>}
        </button>
      ))}
    </div>
  );
}

/** Its text is Meta's to keep, so it is known only if the business has a WhatsApp channel. */
function TemplateView({ template }: Required<Pick<Content, "template">>) {
  const channel = useResources("Channel").data?.find(({ spec }) => spec.type === "whatsapp");
  if (channel) return <ContentView shown={{ template } as Shown} channel={channel.name} />;
  return (
    <Tile icon={IconTemplate} title={template.name}>
      <span>{[...(template.header ?? []), ...(template.body ?? [])].map(({ text }) => text).join(" · ")}</span>
    </Tile>
  );
}
