import { Chip, Group, Input, TagsInput, Text } from "@mantine/core";
import { useState } from "react";
import { api, ok, useDesk } from "../../api";
import { about, useChange } from "../data/tickets";
import { useT } from "../texts";
import { type Changing, type Outcome, useOutcome } from "./bulk";
import { Dialog } from "./Dialog";

export function CloseDialog(props: Changing) {
  const { tickets, onClose } = props;
  const t = useT();
  const queues = (useDesk().data?.queues ?? []).filter(({ name }) => tickets.some(({ queue }) => queue === name));
  const offered = [...new Set(queues.flatMap((queue) => queue.tags))];
  const required = queues.some((queue) => queue.requireTag);
  const [chosen, setChosen] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  const tags = [...new Set([...chosen, typed.trim()])].filter(Boolean);
  const only = tickets.length === 1 ? tickets[0] : undefined;
  const onSuccess = useOutcome(props, "closed");
  const change = useChange(async (): Promise<Outcome> => {
    if (!only) return ok(api.POST("/tickets/close", { body: { tags, ids: tickets.map(({ id }) => id) } }));
    await ok(api.POST("/tickets/{id}/close", { ...about(only), body: { tags } }));
    return { done: [only.id], refused: [] };
  });
  const field = { label: t("tags"), description: t(required ? "close.tagRequired" : "close.tagOptional") };

  return (
    <Dialog
      title={t("close.title", { count: tickets.length })}
      action={t("close.title", { count: tickets.length })}
      ready={!required || tags.length > 0}
      change={change}
      onSubmit={() => change.mutate(undefined, { onSuccess })}
      onClose={onClose}
    >
      <Text size="sm">{t("close.hint", { count: tickets.length })}</Text>
      {offered.length > 0 ? (
        <Input.Wrapper {...field} labelElement="div" role="group" aria-label={field.label}>
          <Chip.Group multiple value={chosen} onChange={setChosen}>
            <Group gap={6} mt={8}>
              {offered.map((tag, index) => (
                <Chip key={tag} value={tag} variant="outline" data-autofocus={(required && index === 0) || undefined}>
                  {tag}
                </Chip>
              ))}
            </Group>
          </Chip.Group>
        </Input.Wrapper>
      ) : (
        <TagsInput
          {...field}
          maxTags={20}
          value={chosen}
          onChange={setChosen}
          searchValue={typed}
          onSearchChange={setTyped}
          data-autofocus
        />
      )}
    </Dialog>
  );
}
