import { Text } from "@mantine/core";
import { api, ok } from "../../api";
import { about, useChange } from "../data/tickets";
import type { Ticket } from "../data/types";
import { useT } from "../texts";
import { Dialog } from "./Dialog";

/** Stops an agent, with nobody to take its place. */
export function EndDialog({ ticket, onClose }: { ticket: Ticket; onClose(): void }) {
  const t = useT();
  const change = useChange(() => ok(api.POST("/tickets/{id}/close", { ...about(ticket), body: {} })));
  return (
    <Dialog
      title={t("end.title")}
      action={t("end.title")}
      change={change}
      onSubmit={() => change.mutate(undefined, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Text size="sm">{t("end.hint")}</Text>
    </Dialog>
  );
}
