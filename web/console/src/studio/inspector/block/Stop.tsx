import { Alert, NativeSelect } from "@mantine/core";
import { queueOption, useResources } from "../../../resources/api";
import { useStudio } from "../../builder/store";
import type { Block } from "../../model/definition";
import { Interruption } from "../actions/fields";
import { byName, PickField } from "../fields/Picker";
import { ExpressionField, TextField } from "../fields/plain";
import { VariableField } from "../fields/VariableField";
import { Section } from "../form/layout";
import { NotesOn } from "../form/Notes";
import { useBlockName, usePresent, useValue, Within } from "../form/scope";
import { useRestructure } from "../form/useRestructure";
import { offeredButtons } from "../send/choices";
import { useT } from "../texts";
import { InputFields, Timeout } from "./InputFields";
import { TransferFields } from "./TransferFields";

const stops = {
  nothing: {},
  input: { input: {} },
  humanAttendance: { type: "humanAttendance" },
  agent: { type: "agent" },
  subflow: { subflow: { flow: "" } },
  event: { event: { key: "" } },
} satisfies Record<string, Block>;

type StopName = keyof typeof stops;

const stopFields = ["input", "event", "subflow", "type", "queue", "priority", "agent"] as const;

/** What a block stops for. Should it have several, which is a fault, all are shown. */
export function Stop() {
  const t = useT();
  const name = useBlockName() ?? "";
  const present = usePresent(stopFields);
  const type = useValue<Block["type"]>("type");
  const offers = useStudio(({ definition }) => {
    const block = definition.blocks[name];
    return offeredButtons(block).length > 0 || Boolean(block?.actions?.some(({ send }) => send?.options));
  });
  const restructure = useRestructure<Block>();
  const chosen = (["input", "event", "subflow"] as const).find((field) => present.includes(field)) ?? type ?? "nothing";
  const choose = (stop: StopName) =>
    restructure((block) => {
      for (const field of stopFields) delete block[field];
      Object.assign(block, stop === "input" && offers ? { input: { type: "choice" } } : stops[stop]);
    });
  return (
    <Section title={t("stop.title")}>
      <NativeSelect
        aria-label={t("stop.title")}
        data={(Object.keys(stops) as StopName[]).map((value) => ({ value, label: t(`stop.kinds.${value}`) }))}
        value={chosen}
        onChange={({ target }) => choose(target.value as StopName)}
      />
      <NotesOn name="type" />
      {offers && chosen === "nothing" && (
        <Alert color="yellow" p="xs" fz="xs" role="note">
          {t("stop.unheard")}
        </Alert>
      )}
      {present.includes("input") && (
        <Within name="input">
          <NotesOn />
          <InputFields />
        </Within>
      )}
      {present.includes("event") && (
        <Within name="event">
          <NotesOn />
          <TextField
            name="key"
            required
            label={t("event.key")}
            description={t("event.keyHint")}
            placeholder="pix-{{ order }}"
          />
          <VariableField name="save" label={t("event.save")} />
          <Timeout placeholder={t("event.week")} />
          <Interruption />
        </Within>
      )}
      {present.includes("subflow") && (
        <Within name="subflow">
          <TransferFields returns />
          <NotesOn />
        </Within>
      )}
      {(type === "humanAttendance" || present.includes("queue") || present.includes("priority")) && <People />}
      {(type === "agent" || present.includes("agent")) && <Agent />}
    </Section>
  );
}

function People() {
  const t = useT();
  const queues = useResources("Queue").data ?? [];
  return (
    <>
      <PickField
        name="queue"
        computable
        label={t("people.queue")}
        placeholder={t("people.anybody")}
        none={t("people.none")}
        options={queues.map(queueOption)}
      />
      <ExpressionField
        name="priority"
        label={t("people.priority")}
        description={t("people.priorityHint")}
        placeholder="0"
      />
    </>
  );
}

function Agent() {
  const t = useT();
  const agents = useResources("Agent").data ?? [];
  return (
    <PickField
      name="agent"
      label={t("agent.name")}
      placeholder={t("picker.choose")}
      none={t("agent.none")}
      options={agents.map(byName)}
    />
  );
}
