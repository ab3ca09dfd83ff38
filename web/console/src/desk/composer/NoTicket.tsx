import { Button, Text } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { api, ok, useDesk } from "../../api";
import { useShelf } from "../data/shelf";
import { about, ticketKey, useChange } from "../data/tickets";
import type { Chat, Ticket } from "../data/types";
import { useWork } from "../data/work";
import { ticketPath } from "../paths";
import { useShortcuts } from "../shortcuts";
import { useT } from "../texts";
import { refusalText } from "../wording";
import css from "./composer.module.css";

/** Stands in for the composer while the bot or an agent has the conversation. `ticket` is closed, or the agent's. */
export function NoTicket({ chat, ticket }: { chat: Chat; ticket?: Ticket }) {
  const t = useT();
  const navigate = useNavigate();
  const client = useQueryClient();
  const { drafts } = useWork();
  // What was being written when the ticket closed is not lost: it goes on in the next.
  const draft = useShelf(drafts, (all) => all[ticket?.id ?? ""]);
  const queue = useDesk().data?.queues.find(({ name, visible }) => visible && name === ticket?.queue)?.name;
  const takeOver = useChange(async () => {
    const opened = await ok(api.POST("/chats/{id}/takeover", { ...about(chat), body: { queue } }));
    if (ticket && draft) {
      drafts.change(opened.id, { ...draft, refusal: undefined });
      drafts.discard(ticket.id);
    }
    // The composer may be there already. Waiting for the ticket would take it from under whoever is typing.
    client.setQueryData<Ticket>(ticketKey(opened.id), opened);
    await navigate(ticketPath(opened.id));
  }, false);
  useShortcuts({ take: () => takeOver.mutate() });
  const agent = ticket?.status === "active" ? ticket.agentChain?.at(-1) : undefined;
  return (
    <div className={css.dock}>
      <div className={css.card} data-mode={agent && "ai"}>
        <div className={css.closed}>
          <div>
            <Text fw={560}>
              {agent ? t("noTicket.agent", { agent }) : t(ticket ? "noTicket.closed" : "noTicket.title")}
            </Text>
            <Text size="xs" c="dimmed">
              {t(agent ? "noTicket.agentText" : "noTicket.text")}
            </Text>
          </div>
          <Button loading={takeOver.isPending} onClick={() => takeOver.mutate()}>
            {t("action.takeOver")}
          </Button>
        </div>
        {draft?.refusal && (
          <div className={css.strip} role="alert">
            <span>{refusalText(draft.refusal)}</span>
          </div>
        )}
        {draft?.reply && <Unsent text={draft.reply} />}
      </div>
    </div>
  );
}

/** A draft that cannot be sent for now. It stays in sight, to be copied. */
export function Unsent({ text }: { text: string }) {
  const t = useT();
  return (
    <div className={css.strip}>
      <span className={css.unsent}>
        <b>{t("list.draft")}</b> {text}
      </span>
    </div>
  );
}
