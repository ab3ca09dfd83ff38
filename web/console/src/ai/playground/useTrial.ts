import { useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, ok, type Schema } from "../../api";
import { onlyFaults } from "../../kit/checks";
import { placeFindings } from "../../kit/findings";
import { fromRows } from "../../kit/Rows";
import { leaveOutEmpty } from "../../resources/values";
import { blankAgent, checkAgent, locate, type PartProps, writeAgent } from "../agents/values";
import { texts } from "../texts";

type Pairs = { key: string; name: string; value: string }[];

const blankScene = {
  channelType: "whatsapp" as Schema<"Trial">["channelType"],
  contactName: "",
  phone: "",
  fields: [] as Pairs,
  variables: [] as Pairs,
  runWrites: false,
};
export type Scene = typeof blankScene;

export interface Exchange {
  text: string;
  result: Schema<"TrialResult">;
}

/** 12, true and [1, 2] are what they look like. Anything else is a text. */
function valuesOf(pairs: Pairs) {
  return fromRows(
    pairs.filter(({ name }) => name.trim()),
    ({ value }) => {
      try {
        return JSON.parse(value);
      } catch {
        return value;
      }
    },
  );
}

/** Whether the agent has let go of the conversation, to the flow or to a queue. */
export function isOver({ outcome, queue, failure, replies }: Exchange["result"]): boolean {
  return Boolean(outcome || queue || (failure && !replies?.length));
}

/** A conversation with the agent as it stands in the form. */
export function useTrial(form: PartProps["form"]) {
  const scene = useForm({ initialValues: blankScene });
  const [exchanges, setExchanges] = useState<Exchange[]>([]);
  const [refusal, setRefusal] = useState<string>();
  const [draft, setDraft] = useState("");
  const last = exchanges.at(-1)?.result;
  // The state names the agent, so a conversation keeps the name that it began with.
  const [agent, setAgent] = useState("");
  const turn = useMutation({
    mutationFn: (body: Schema<"Trial">) => ok(api.POST("/ai/playground", { body })),
    meta: { inline: true },
  });

  function refuse(fields: Record<string, string>, rest?: string) {
    form.setErrors(fields);
    setRefusal(rest ?? [texts("playground.faulty"), ...new Set(Object.values(fields))].join("\n"));
  }

  function say(text: string) {
    if (!text.trim() || turn.isPending) return;
    const values = form.getValues();
    const faults = onlyFaults(checkAgent(values));
    if (Object.keys(faults).length > 0) return refuse(faults);
    const { name, ...spec } = leaveOutEmpty(blankAgent, writeAgent(values));
    const { fields, variables, ...customer } = scene.getValues();
    const called = last ? agent : values.name || "draft";
    setAgent(called);
    setRefusal(undefined);
    setDraft("");
    turn.mutate(
      {
        agent: called,
        spec,
        text,
        state: last?.state,
        ...customer,
        fields: valuesOf(fields),
        variables: valuesOf(variables),
      },
      {
        onSuccess: (result) => setExchanges([...exchanges, { text, result }]),
        onError(error) {
          const { fields, rest } = placeFindings(error, values, blankAgent, locate);
          refuse(fields, rest);
          setDraft((typed) => typed || text);
        },
      },
    );
  }

  function restart() {
    // This also drops an answer that is on its way.
    turn.reset();
    setExchanges([]);
    setRefusal(undefined);
  }

  const pending = turn.isPending ? turn.variables.text : undefined;
  return {
    scene,
    exchanges,
    pending,
    refusal,
    over: last !== undefined && isOver(last),
    draft,
    setDraft,
    say,
    restart,
  };
}

export type Trial = ReturnType<typeof useTrial>;
