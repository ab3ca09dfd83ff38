import {
  IconAlarm,
  IconArrowBack,
  IconArrowsExchange,
  IconCircleCheck,
  IconPlayerPause,
  IconPlayerPlay,
  IconSparkles,
  IconStar,
  IconTicket,
  IconUserCheck,
} from "@tabler/icons-react";
import { Link } from "react-router";
import { atLeast, useMe } from "../../api";
import { useFormat } from "../../i18n";
import { RichText } from "../content/RichText";
import { turnsPath } from "../paths";
import { useT } from "../texts";
import { named, outcomeOf } from "../wording";
import { Bubble } from "./Bubble";
import css from "./conversation.module.css";
import type { Told } from "./episodes";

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

/** Who the server says has written an agent's note. */
const agentActor = "AI";

/** A change to a ticket, a private note, or a change with its note. */
export function EventLine({ event }: { event: Told }) {
  const t = useT();
  const me = useMe();
  const format = useFormat();
  const { id, kind, actor, subject = "", text, createdAt, ai, afterAI } = event;
  const writer = actor === agentActor ? t("ai.name") : (actor ?? "");
  const note = text && (
    <Bubble id={id} voice="note" author={t("history.note", { name: writer })} at={createdAt}>
      <RichText text={text} />
    </Bubble>
  );
  if (kind === "note") return note;

  const took = kind === "assigned" && actor === subject;
  const aiClosed = () =>
    actor && subject === "resolved"
      ? t("event.aiStopped")
      : t("event.aiClosed", { reason: outcomeOf({ kind: "ai", closeReason: subject }) });
  const say = {
    opened: () => named(afterAI ? "openedAfterAI" : "opened", subject),
    assigned: () => t(took ? "event.took" : "event.assigned", { name: subject }),
    requeued: () => named("requeued", subject),
    transferred: () => (subject ? t("event.transferredTo", { queue: subject }) : t("event.transferred")),
    held: () => t("event.held", { time: format.dateTime(subject) }),
    resumed: () => t("event.resumed"),
    breached: () => named("breach", subject),
    closed: () => (ai ? aiClosed() : t("event.closed", { reason: named("closeReason", subject) })),
    rated: () => t("event.rated", { mark: subject }),
  }[kind];
  const by = ["opened", "transferred", "held", "resumed", "closed"].includes(kind) && actor;
  const Mark = ai ? IconSparkles : icons[kind];
  return (
    <>
      <p className={css.event} data-entry={id} data-kind={kind} data-ai={ai}>
        <Mark size={13} />
        {[say(), by, format.time(createdAt)].filter(Boolean).join(" · ")}
        {ai && kind === "opened" && atLeast(me, "supervisor") && (
          <>
            {" · "}
            <Link to={turnsPath(event.ticketId)}>{t("ai.turns")}</Link>
          </>
        )}
      </p>
      {note}
    </>
  );
}
