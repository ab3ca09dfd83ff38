import { Button, Group, Text, Textarea, TextInput } from "@mantine/core";
import dayjs from "dayjs";
import { useState } from "react";
import { api, ok } from "../../api";
import { about, useChange } from "../data/tickets";
import type { Ticket } from "../data/types";
import { useT } from "../texts";
import { Dialog } from "./Dialog";

const local = (time: dayjs.Dayjs) => time.format("YYYY-MM-DDTHH:mm");

function presets() {
  const morning = dayjs().hour(9).minute(0);
  return {
    hour: local(dayjs().add(1, "hour")),
    hours: local(dayjs().add(4, "hour")),
    tomorrow: local(morning.add(1, "day")),
    monday: local(morning.add((8 - morning.day()) % 7 || 7, "day")),
  };
}

export function HoldDialog({ ticket, onClose }: { ticket: Ticket; onClose(): void }) {
  const t = useT();
  const [times] = useState(presets);
  const [until, setUntil] = useState(times.hour);
  const [note, setNote] = useState("");
  const change = useChange(() =>
    ok(api.POST("/tickets/{id}/hold", { ...about(ticket), body: { until: dayjs(until).toISOString(), note } })),
  );
  return (
    <Dialog
      title={t("hold.title")}
      action={t("action.hold")}
      ready={dayjs(until).isValid()}
      change={change}
      onSubmit={() => change.mutate(undefined, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Text size="sm">{t("hold.hint")}</Text>
      <Group gap={6}>
        {(["hour", "hours", "tomorrow", "monday"] as const).map((name) => (
          <Button
            key={name}
            size="xs"
            variant={until === times[name] ? "light" : "default"}
            aria-pressed={until === times[name]}
            onClick={() => setUntil(times[name])}
          >
            {t(`hold.${name}`)}
          </Button>
        ))}
      </Group>
      <TextInput
        type="datetime-local"
        label={t("hold.until")}
        value={until}
        onChange={(event) => setUntil(event.currentTarget.value)}
      />
      <Textarea
        label={t("note")}
        rows={2}
        maxLength={8000}
        value={note}
        onChange={(event) => setNote(event.currentTarget.value)}
        data-autofocus
      />
    </Dialog>
  );
}
