import { notifications } from "@mantine/notifications";
import type { Schema } from "../../api";
import { notifyDone } from "../../ui";
import type { Ticket } from "../data/types";
import { useT } from "../texts";
import { refusalText } from "../wording";

/** The props of a dialog that changes one ticket, or several. */
export interface Changing {
  tickets: Ticket[];
  /** Told the ids of those that were changed. */
  onDone(ids: string[]): void;
  onClose(): void;
}

export type Outcome = Schema<"BulkResult">;

/** Ends such a dialog: it tells of each ticket that was refused, and why. */
export function useOutcome({ tickets, onDone, onClose }: Changing, verb: "transferred" | "closed") {
  const t = useT();
  return ({ done, refused }: Outcome) => {
    if (done.length > 0) notifyDone(t(`done.${verb}`, { count: done.length }));
    if (refused.length > 0) {
      const lines = refused.map((refusal) => {
        return `#${tickets.find(({ id }) => id === refusal.id)?.number}: ${refusalText(refusal)}`;
      });
      notifications.show({
        color: "red",
        title: t("done.refused", { count: refused.length }),
        message: lines.join("\n"),
        autoClose: false,
        styles: { description: { whiteSpace: "pre-line", maxHeight: 160, overflowY: "auto" } },
      });
    }
    onClose();
    onDone(done);
  };
}
