import { Select, SimpleGrid, TextInput } from "@mantine/core";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api, ok, useDesk } from "../../api";
import { newKey } from "../data/outbox";
import { useChange } from "../data/tickets";
import type { TemplateValues } from "../data/types";
import { Dialog } from "../dialogs/Dialog";
import { ticketPath } from "../paths";
import { useT } from "../texts";
import { TemplateForm, useTemplateChoice } from "./TemplateForm";

/** Starts a WhatsApp conversation, on one of at least one channel. */
export function StartDialog({ channels, onClose }: { channels: string[]; onClose(): void }) {
  const t = useT();
  const navigate = useNavigate();
  const queues = useDesk().data?.queues.filter(({ visible }) => visible) ?? [];
  const [channel, setChannel] = useState(channels[0] ?? "");
  const [queue, setQueue] = useState<string | null>(null);
  const [typedPhone, setPhone] = useState("");
  const [name, setName] = useState("");
  const [key] = useState(newKey);
  const choice = useTemplateChoice(channel);
  const phone = typedPhone.replace(/[\s().-]/g, "");
  const change = useChange((template: TemplateValues) =>
    ok(
      api.POST("/tickets", {
        params: { header: { "Idempotency-Key": key } },
        body: { channel, phone, name: name.trim(), queue: queue ?? undefined, template },
      }),
    ),
  );
  const submit = () => {
    if (!choice.complete) return;
    change.mutate(choice.complete, {
      onSuccess: (ticket) => {
        onClose();
        void navigate(ticketPath(ticket.id));
      },
    });
  };
  return (
    <Dialog
      title={t("start.title")}
      action={t("template.send")}
      size="xl"
      ready={!!choice.complete && /^\+?[1-9]\d{6,14}$/.test(phone)}
      change={change}
      onSubmit={submit}
      onClose={onClose}
    >
      <SimpleGrid cols={{ base: 1, sm: 2 }} verticalSpacing="sm">
        <TextInput
          type="tel"
          label={t("start.phone")}
          placeholder="+55 11 99999-0000"
          value={typedPhone}
          onChange={(event) => setPhone(event.currentTarget.value)}
          error={/[^\d+]|^\+?0|.\+|\d{16}/.test(phone) && t("start.badPhone")}
          data-autofocus
        />
        <TextInput
          label={t("contact.name")}
          maxLength={256}
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
        />
        <Select
          label={t("start.channel")}
          data={channels}
          value={channel}
          onChange={(next) => next && setChannel(next)}
        />
        <Select
          label={t("queue")}
          placeholder={t("noQueue")}
          data={queues.map(({ name, title }) => ({ value: name, label: title }))}
          value={queue}
          onChange={setQueue}
          clearable
        />
      </SimpleGrid>
      <TemplateForm choice={choice} />
    </Dialog>
  );
}
