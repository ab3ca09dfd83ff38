import { useState } from "react";
import { api, ok } from "../../api";
import { newKey } from "../data/outbox";
import { useChange } from "../data/tickets";
import type { TemplateValues, Ticket } from "../data/types";
import { useWork } from "../data/work";
import { Dialog } from "../dialogs/Dialog";
import { useT } from "../texts";
import { TemplateForm, useTemplateChoice } from "./TemplateForm";

/** Sends by itself, not through the outbox, so that a refusal leaves the blanks filled. */
export function TemplateDialog({ ticket, onClose }: { ticket: Ticket; onClose(): void }) {
  const t = useT();
  const { outbox } = useWork();
  const choice = useTemplateChoice(ticket.channel);
  const [key] = useState(newKey);
  const change = useChange(async (template: TemplateValues) => {
    const params = { path: { id: ticket.id }, header: { "Idempotency-Key": key } };
    const { messageId } = await ok(api.POST("/tickets/{id}/messages", { params, body: { template } }));
    outbox.post({ ticketId: ticket.id, chatId: ticket.chatId, mode: "reply", text: "", template, messageId }, key);
  });
  return (
    <Dialog
      title={t("template.title")}
      action={t("template.send")}
      size="xl"
      ready={!!choice.complete}
      change={change}
      onSubmit={() => choice.complete && change.mutate(choice.complete, { onSuccess: onClose })}
      onClose={onClose}
    >
      <TemplateForm choice={choice} />
    </Dialog>
  );
}
