import { Group, Select, Text, Textarea } from "@mantine/core";
import { useState } from "react";
import { api, ok, useDesk } from "../../api";
import { PresenceDot } from "../../ui";
import { about, useChange } from "../data/tickets";
import { useT } from "../texts";
import { type Changing, type Outcome, useOutcome } from "./bulk";
import { Dialog } from "./Dialog";

const presences = ["online", "break", "offline"];

export function TransferDialog(props: Changing) {
  const { tickets, onClose } = props;
  const t = useT();
  const team = useDesk().data;
  const [queue, setQueue] = useState<string | null>(null);
  const [userId, setUserId] = useState<string | null>(null);
  const [note, setNote] = useState("");
  const only = tickets.length === 1 ? tickets[0] : undefined;
  const onSuccess = useOutcome(props, "transferred");
  const change = useChange(async (): Promise<Outcome> => {
    const body = { queue: queue ?? undefined, userId: userId ?? undefined, note: note.trim() };
    if (!only) return ok(api.POST("/tickets/transfer", { body: { ...body, ids: tickets.map(({ id }) => id) } }));
    await ok(api.POST("/tickets/{id}/transfer", { ...about(only), body }));
    return { done: [only.id], refused: [] };
  });
  const people = (team?.attendants ?? [])
    .filter(({ id }) => id !== only?.assignee?.id || queue)
    .sort((a, b) => presences.indexOf(a.presence) - presences.indexOf(b.presence) || a.name.localeCompare(b.name));

  return (
    <Dialog
      title={t("transfer.title", { count: tickets.length })}
      action={t("action.transfer")}
      ready={!!(queue || userId)}
      change={change}
      onSubmit={() => change.mutate(undefined, { onSuccess })}
      onClose={onClose}
    >
      <Select
        label={t("queue")}
        placeholder={t("transfer.sameQueue")}
        data={team?.queues.map(({ name, title, open }) => ({
          value: name,
          label: open ? title : `${title} (${t("transfer.outOfHours")})`,
        }))}
        value={queue}
        onChange={setQueue}
        openOnFocus={false}
        data-autofocus
        nothingFoundMessage={t("search.nothing")}
        searchable
        clearable
      />
      <Select
        label={t("transfer.person")}
        placeholder={t("transfer.anybody")}
        data={people.map(({ id, name }) => ({ value: id, label: name }))}
        renderOption={({ option }) => {
          const person = people.find(({ id }) => id === option.value);
          return (
            <Group justify="space-between" flex={1} wrap="nowrap">
              {option.label}
              {person && (
                <Group gap={8} wrap="nowrap">
                  <Text size="xs" c="dimmed" className="tabular">
                    {person.load}/{person.capacity}
                  </Text>
                  <PresenceDot presence={person.presence} />
                </Group>
              )}
            </Group>
          );
        }}
        value={userId}
        onChange={setUserId}
        nothingFoundMessage={t("search.nothing")}
        searchable
        clearable
      />
      <Textarea
        label={t("note")}
        description={t("transfer.noteHint")}
        rows={3}
        maxLength={8000}
        value={note}
        onChange={(event) => setNote(event.currentTarget.value)}
      />
    </Dialog>
  );
}
