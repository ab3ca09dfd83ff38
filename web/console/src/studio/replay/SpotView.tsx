import { Anchor, Button, Text } from "@mantine/core";
import { IconChevronRight, IconExternalLink } from "@tabler/icons-react";
import { useState } from "react";
import { chatPath } from "../../desk/paths";
import { useFormat } from "../../i18n";
import { facts } from "../../kit/text";
import { ChannelIcon } from "../../ui";
import { useStudio } from "../builder/store";
import { BlockLink } from "../trial/BlockLink";
import { Comparison } from "../trial/Comparison";
import type { Case, Deed, Spot } from "./api";
import css from "./replay.module.css";
import { useT } from "./texts";

const page = 5;

/** The conversations that differ in one block, or cannot be replayed for one reason. */
export function SpotView({ spot, opened }: { spot: Spot; opened: boolean }) {
  const t = useT();
  const format = useFormat();
  const { flow, block = "", reason, tool = "", conversations } = spot;
  const [shown, setShown] = useState(opened ? page : 0);
  const own = useStudio(({ name }) => name === flow);
  const title = useStudio(({ definition: { blocks } }) => (own ? blocks[block]?.title || block : `${flow}/${block}`));
  const reveal = useStudio(({ reveal }) => reveal);
  const toggle = () => {
    setShown(shown ? 0 : page);
    if (own && !shown) reveal(block);
  };
  return (
    <div className={css.spot}>
      <button type="button" className={css.head} aria-expanded={shown > 0} onClick={toggle}>
        <IconChevronRight size={16} aria-hidden />
        <span>
          {block && <strong>{title}</strong>}
          {reason && t(`reasons.${reason}`, { tool })}
        </span>
        <span className={css.count} data-verdict={reason ? "unknown" : "different"}>
          {format.number(conversations.length)}
        </span>
      </button>
      {conversations.slice(0, shown).map((conversation) => (
        <CaseView key={conversation.id} conversation={conversation} flow={flow} />
      ))}
      {shown > 0 && shown < conversations.length && (
        <Button fullWidth variant="subtle" size="xs" radius={0} onClick={() => setShown(shown + 4 * page)}>
          {t("more", { count: conversations.length - shown })}
        </Button>
      )}
    </div>
  );
}

function CaseView({ conversation, flow }: { conversation: Case; flow?: string }) {
  const t = useT();
  const format = useFormat();
  const { chatId, messageId, contactName, channelType, at, turn, older, cue, before, now, went, goes } = conversation;
  const words = (deeds: Deed[] = []) =>
    deeds.map(({ kind, text = "" }) => (kind === "say" ? text : `▸ ${t(`deeds.${kind}`, { text })}`));
  return (
    <article className={css.case}>
      <header>
        <ChannelIcon type={channelType} size={14} />
        {/* Another tab, as the builder holds what has been found. */}
        <Anchor
          href={chatPath(chatId, messageId)}
          target="_blank"
          rel="noopener"
          size="sm"
          fw={500}
          truncate
          title={t("open")}
        >
          {contactName || t("nameless")} <IconExternalLink size={12} aria-hidden />
        </Anchor>
        <Text size="xs" c="dimmed" ml="auto" flex="none" title={format.dateTime(at)}>
          {facts(t("turn", { turn }), format.recent(at))}
        </Text>
      </header>
      {cue && (
        <>
          <Text size="xs" lineClamp={4}>
            {t(`cues.${cue.kind}`, { text: cue.text ?? "" })}
          </Text>
          <Comparison before={words(before)} now={words(now)} />
          {goes && (
            <Text size="xs" c="dimmed">
              {t("goes")} <BlockLink flow={flow} block={goes} />
              {went && (
                <>
                  {t("instead")} <BlockLink flow={flow} block={went} />
                </>
              )}
            </Text>
          )}
          {older && (
            <Text size="xs" c="dimmed">
              {t("older")}
            </Text>
          )}
        </>
      )}
    </article>
  );
}
