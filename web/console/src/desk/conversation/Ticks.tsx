import { IconAlertCircle, IconCheck, IconChecks, IconClock } from "@tabler/icons-react";
import type { Message } from "../data/types";
import { useT } from "../texts";
import css from "./bubble.module.css";

const looks = {
  pending: [IconClock, "pending"],
  received: [IconCheck, "sent"],
  accepted: [IconCheck, "sent"],
  sent: [IconCheck, "sent"],
  failed: [IconAlertCircle, "failed"],
  delivered: [IconChecks, "delivered"],
  read: [IconChecks, "read"],
  played: [IconChecks, "played"],
} as const;

/** How far an outbound message has come. */
export function Ticks({ status }: { status: Message["status"] }) {
  const [Mark, name] = looks[status];
  const label = useT()(`status.${name}`);
  return (
    <span className={css.ticks} data-status={name} role="img" aria-label={label} title={label}>
      <Mark size={name === "pending" ? 12 : 15} />
    </span>
  );
}
