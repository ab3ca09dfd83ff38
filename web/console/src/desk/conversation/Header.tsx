import { Button, Text, Title } from "@mantine/core";
import {
  IconArrowLeft,
  IconArrowsExchange,
  IconCheck,
  IconLayoutSidebarRight,
  IconPlayerPause,
  IconPlayerStopFilled,
} from "@tabler/icons-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api, ok, useMe } from "../../api";
import { Avatar, usePhone } from "../../ui";
import { useQueueTitle } from "../data/catalog";
import { about, useChange } from "../data/tickets";
import type { Chat, Ticket } from "../data/types";
import { CloseDialog } from "../dialogs/CloseDialog";
import { EndDialog } from "../dialogs/EndDialog";
import { HoldDialog } from "../dialogs/HoldDialog";
import { TransferDialog } from "../dialogs/TransferDialog";
import { deskPath } from "../paths";
import { useShortcuts } from "../shortcuts";
import { Tool } from "../Tool";
import { useT } from "../texts";
import { chainOf, named, nameOf } from "../wording";
import css from "./conversation.module.css";

interface Props {
  chat: Chat;
  ticket?: Ticket;
  /** The ticket, if it is open and the user may change it. */
  workable?: Ticket;
  contactShown: boolean;
  onContact(): void;
}

export function Header({ chat, ticket, workable, contactShown, onContact }: Props) {
  const t = useT();
  const me = useMe();
  const phone = usePhone();
  const navigate = useNavigate();
  const queueTitle = useQueueTitle();
  const [dialog, setDialog] = useState<{ kind: "transfer" | "hold" | "close" | "end"; ticket: Ticket }>();
  const take = useChange((ticket: Ticket) => ok(api.POST("/tickets/{id}/take", about(ticket))), false);
  const ask = (kind: "transfer" | "hold" | "close") => () => workable && setDialog({ kind, ticket: workable });
  const free = workable && !workable.assignee ? workable : undefined;
  const holdable = !!workable && workable.status !== "held";
  const end = ticket?.status === "active" && (() => setDialog({ kind: "end", ticket }));
  useShortcuts({
    take: () => free && take.mutate(free),
    transfer: ask("transfer"),
    hold: holdable && ask("hold"),
    close: end || ask("close"),
  });

  const leave = () => void navigate(deskPath);
  const onClose = () => setDialog(undefined);
  const holder = ticket?.assignee && (ticket.assignee.id === me.id ? t("you") : ticket.assignee.name);
  const state = ticket && (ticket.status === "assigned" ? holder : t(`ticketStatus.${ticket.status}`));
  const place = ticket && (ticket.kind === "ai" ? chainOf(ticket) : queueTitle(ticket.queue));
  const facts = ticket ? [`#${ticket.number}`, place, state] : [named("channel", chat.channelType)];
  return (
    <header className={css.header}>
      {phone ? (
        <Tool icon={IconArrowLeft} label={t("back")} onClick={leave} />
      ) : (
        <Avatar name={chat.contact.name} channel={chat.channelType} />
      )}
      <div className={css.who}>
        <Title order={2} size="h3" lineClamp={1}>
          <bdi>{nameOf(chat.contact)}</bdi>
        </Title>
        <Text size="xs" c="dimmed" truncate>
          {facts.filter(Boolean).join(" · ")}
        </Text>
      </div>
      {holdable && !(phone && free) && (
        <Tool icon={IconPlayerPause} variant="default" label={t("action.hold")} onClick={ask("hold")} />
      )}
      {workable && (
        <>
          <Button {...action} aria-label={t("action.transfer")} onClick={ask("transfer")}>
            <IconArrowsExchange size={16} />
            <span className={css.wordy}>{t("action.transfer")}</span>
          </Button>
          <Button {...action} aria-label={t("close.title", { count: 1 })} onClick={ask("close")}>
            <IconCheck size={16} />
            <span className={css.wordy}>{t("action.close")}</span>
          </Button>
        </>
      )}
      {end && (
        <Button {...action} aria-label={t("end.title")} onClick={end}>
          <IconPlayerStopFilled size={16} />
          <span className={css.wordy}>{t("end.title")}</span>
        </Button>
      )}
      {free && (
        <Button h={32} px={14} fz={13} loading={take.isPending} onClick={() => take.mutate(free)}>
          {t("action.take")}
        </Button>
      )}
      <Tool icon={IconLayoutSidebarRight} label={t("contact.show")} pressed={contactShown} onClick={onContact} />
      {dialog?.kind === "transfer" && <TransferDialog tickets={[dialog.ticket]} onDone={leave} onClose={onClose} />}
      {dialog?.kind === "close" && <CloseDialog tickets={[dialog.ticket]} onDone={leave} onClose={onClose} />}
      {dialog?.kind === "end" && <EndDialog ticket={dialog.ticket} onClose={onClose} />}
      {dialog?.kind === "hold" && <HoldDialog ticket={dialog.ticket} onClose={onClose} />}
    </header>
  );
}

const action = { variant: "default", h: 32, px: 7, fz: 13 };
