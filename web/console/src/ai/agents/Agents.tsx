import { Button } from "@mantine/core";
import { useDisclosure, useMediaQuery } from "@mantine/hooks";
import { IconPlayerPlay } from "@tabler/icons-react";
import { Pending } from "../../kit/Screen";
import { facts } from "../../kit/text";
import { useResources } from "../../resources/api";
import { ResourceEditor } from "../../resources/ResourceEditor";
import { type Editing, ResourceSection } from "../../resources/ResourceSection";
import { useCapabilities } from "../api";
import { Playground } from "../playground/Playground";
import { useT } from "../texts";
import { Abilities } from "./Abilities";
import { Basics, Model } from "./Basics";
import { Fallback, Limits, Timing } from "./Bounds";
import { Tools } from "./Tools";
import { blankAgent, checkAgent, locate, readAgent, writeAgent } from "./values";

export function Agents() {
  const t = useT();
  return (
    <ResourceSection
      section="agents"
      kind="Agent"
      row={({ name, spec: { description, model, provider, tools = [], knowledge = [] } }) => ({
        title: name,
        detail: facts(
          description,
          provider ? `${model} (${provider})` : model,
          tools.length > 0 &&
            t("agents.toolCount", { count: tools.reduce((sum, { allow }) => sum + (allow?.length ?? 1), 0) }),
          knowledge.length > 0 && t("agents.knows", { names: knowledge.join(", ") }),
        ),
      })}
      editor={(editing) => <AgentEditor {...editing} />}
    />
  );
}

function AgentEditor(editing: Editing<"Agent">) {
  const t = useT();
  const ai = useCapabilities();
  const providers = useResources("Provider");
  const roomy = useMediaQuery("(width >= 75em)", true, { getInitialValueInEffect: false });
  const [trying, { open, close }] = useDisclosure();
  if (!ai.data || !providers.data) {
    const failed = ai.error ? ai : providers;
    return (
      <Pending within="agents" title={editing.title ?? t("agents.add")} error={failed.error} retry={failed.refetch} />
    );
  }
  const { defaultProvider, defaultModel = "" } = ai.data;
  const fresh = defaultProvider ? { model: defaultModel } : { model: "", provider: providers.data[0]?.name ?? "" };
  const tryIt = (
    <Button variant="default" leftSection={<IconPlayerPlay size={16} aria-hidden />} onClick={open}>
      {t("playground.open")}
    </Button>
  );
  return (
    <ResourceEditor
      {...editing}
      blank={blankAgent}
      start={readAgent(editing.stored?.spec ?? fresh)}
      write={writeAgent}
      check={checkAgent}
      locate={locate}
      action={roomy ? undefined : tryIt}
      beside={(form) => <Playground form={form} drawer={roomy ? undefined : { opened: trying, onClose: close }} />}
    >
      {(form) => (
        <>
          <Basics form={form} isNew={!editing.stored} />
          <Tools form={form} />
          <Abilities form={form} />
          <Fallback form={form} />
          <Timing form={form} />
          <Limits form={form} />
          <Model form={form} />
        </>
      )}
    </ResourceEditor>
  );
}
