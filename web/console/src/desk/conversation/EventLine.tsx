import {
  IconAlarm,
  IconArrowBack,
  IconArrowsExchange,
  IconCircleCheck,
  IconPlayerPause,
  IconPlayerPlay,
  IconStar,
  IconTicket,
  IconUserCheck,
} from "@tabler/icons-react";
import { useFormat } from "../../i18n";
import { RichText } from "../content/RichText";
import type { TicketEvent } from "../data/types";
import { useT } from "../texts";
import { named } from "../wording";
import { Bubble } from "./Bubble";
import css from "./conversation.module.css";

const icons = {
  opened: IconTicket,
  assigned: IconUserCheck,
  requeued: IconArrowBack,
  transferred: IconArrowsExchange,
  held: IconPlayerPause,
  resumed: IconPlayerPlay,
  breached: IconAlarm,
  closed: IconCircleCheck,
  rated: IconStar,
};

/** A change to a ticket, a private note, or a change with its note. */
export function EventLine({ event }: { event: TicketEvent }) {
  const t = useT();
  const format = useFormat();
  const { id, kind, actor, subject = "", text, createdAt } = event;
  const note = text && (
    <Bubble id={id} voice="note" author={t("history.note", { name: actor ?? "" })} at={createdAt}>
      <RichText text={text} />
    </Bubble>
  );
  if (kind === "note") return note;

  const took = kind === "assigned" && actor === subject;
  const say = {
    opened: () => named("opened", subject),
    assigned: () => t(took ? "event.took" : "event.assigned", { name: subject }),
    requeued: () => named("requeued", subject),
    transferred: () => (subject ? t("event.transferredTo", { queue: subject }) : t("event.transferred")),
    held: () => t("event.held", { time: format.dateTime(subject) }),
    resumed: () => t("event.resumed"),
    breached: () => named("breach", subject),
    closed: () => t("event.closed", { reason: named("closeReason", subject) }),
    rated: () => t("event.rated", { mark: subject }),
  }[kind];
  const by = ["opened", "transferred", "held", "resumed", "closed"].includes(kind) && actor;
  const Mark = icons[kind];
  return (
    <>
      <p className={css.event} data-entry={id} data-kind={kind}>
        <Mark size={13} />
        {[say(), by, format.time(createdAt)].filter(Boolean).join(" · ")}
      </p>
      {note}
    </>
  );
}
