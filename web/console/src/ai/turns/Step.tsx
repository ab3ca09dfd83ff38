import { Badge, Code, Text } from "@mantine/core";
import { IconBook2, IconFileText, IconInfoCircle, IconSparkles, IconTool } from "@tabler/icons-react";
import type { Schema } from "../../api";
import { useFormat } from "../../i18n";
import { Fold } from "../../kit/Fold";
import { facts } from "../../kit/text";
import shared from "../ai.module.css";
import { microsInDollar } from "../api";
import { Passages } from "../Passages";
import { useT } from "../texts";
import { Data, Entry } from "./Entry";
import { elapsed } from "./wording";

interface Props {
  step: Schema<"AgentloopStep">;
}

export function Step({ step }: Props) {
  const t = useT();
  const format = useFormat();
  if (step.kind === "tool") return <ToolCall step={step} />;
  if (step.kind === "note")
    return (
      <Entry
        icon={IconInfoCircle}
        title={t("turns.note")}
        figures={step.costMicros ? format.dollars(step.costMicros / microsInDollar) : undefined}
      >
        <Text className={shared.written}>{step.error}</Text>
      </Entry>
    );
  return (
    <>
      {step.instructions && <Briefing step={step} />}
      <ModelCall step={step} />
    </>
  );
}

function Briefing({ step: { agent, instructions, tools = [] } }: Props) {
  const t = useT();
  return (
    <Entry icon={IconFileText} title={t("kinds.Agent")} beside={<Code>{agent}</Code>}>
      <div>
        <Fold title={t("agents.instructions")} summary={instructions?.slice(0, 160)}>
          <Data text={instructions} />
        </Fold>
        <Fold title={t("turns.offered", { count: tools.length })} summary={tools.map(({ name }) => name).join(", ")}>
          <div className={shared.passage}>
            {tools.map(({ name, description, parameters }) => (
              <Fold key={name} title={name} summary={description}>
                <Text fz={13} className={shared.written}>
                  {description}
                </Text>
                <Data text={JSON.stringify(parameters)} />
              </Fold>
            ))}
          </div>
        </Fold>
      </div>
    </Entry>
  );
}

function Trouble({ text, mild }: { text?: string; mild?: boolean }) {
  if (!text) return null;
  return (
    <Text fz={13} c={mild ? "var(--warn)" : "var(--bad)"} className={shared.written}>
      {text}
    </Text>
  );
}

function ModelCall({
  step: { model, provider, usage, costMicros = 0, durationMs, output = [], failures = [], error },
}: Props) {
  const t = useT();
  const format = useFormat();
  const calls = output.flatMap(({ kind, name }) => (kind === "call" && name) || []);
  const said = output.filter(({ kind, text }) => kind === "assistant" && text);
  const tokens = (kind: "input" | "cached" | "output" | "reasoning") =>
    Boolean(usage?.[kind]) && t(`turns.usage.${kind}`, { amount: format.number(usage?.[kind] ?? 0) });
  return (
    <Entry
      icon={IconSparkles}
      tone={error ? "bad" : "ai"}
      title={t("agents.model")}
      beside={<Code>{facts(model, provider)}</Code>}
      figures={facts(elapsed(durationMs, format), format.dollars(costMicros / microsInDollar))}
    >
      {usage && (
        <Text fz="xs" c="dimmed" mt={-4} className="tabular">
          {facts(tokens("input"), tokens("cached"), tokens("output"), tokens("reasoning"))}
        </Text>
      )}
      <Trouble mild text={failures.map((failure) => t("turns.attempt", { failure })).join("\n")} />
      {[...said.entries()].map(([number, { text, phase }]) =>
        calls.length > 0 || phase === "commentary" ? (
          <div key={number} className={`${shared.passage} ${shared.written}`}>
            <Text fz="xs" c="dimmed">
              {t("turns.commentary")}
            </Text>
            <Text fz={13}>{text}</Text>
          </div>
        ) : (
          <Fold key={number} title={t("turns.wrote")} summary={text?.slice(0, 160)}>
            <Data text={text} />
          </Fold>
        ),
      )}
      {calls.length > 0 && (
        <Text fz={13} className={shared.written}>
          {t("turns.asked", { names: calls.join(", ") })}
        </Text>
      )}
      <Trouble text={error} />
    </Entry>
  );
}

function ToolCall({ step }: Props) {
  const t = useT();
  const format = useFormat();
  const { name, bound = [], repeated, result, passages = [], execution, error } = step;
  const search = name === "searchKnowledge";
  return (
    <Entry
      icon={search ? IconBook2 : IconTool}
      tone={error ? "bad" : undefined}
      title={t(search ? "turns.search" : "kinds.Tool")}
      beside={
        <>
          {!search && <Code>{name}</Code>}
          {repeated && <Badge color="yellow">{t("turns.repeated")}</Badge>}
        </>
      }
      figures={elapsed(step.durationMs, format)}
    >
      <Data label={t("turns.arguments")} text={step.arguments} />
      {bound.length > 0 && <Text fz={13}>{t("turns.bound", { names: bound.join(", ") })}</Text>}
      <Trouble text={error} />
      {passages.length > 0 ? (
        <>
          <Text fz="xs" c="dimmed">
            {t("turns.found", { count: passages.length })}
          </Text>
          <Passages passages={passages} />
        </>
      ) : (
        result !== `Error: ${error}` && <Data label={t("turns.result")} text={result} />
      )}
      {execution && <Exchange {...execution} />}
    </Entry>
  );
}

function Exchange({ method, url, request, status, response, attempts = 0, error }: Schema<"Execution">) {
  const t = useT();
  const line = [method, url].filter(Boolean).join(" ");
  return (
    <Fold
      title={t("turns.exchange")}
      summary={facts(
        status ? String(status) : undefined,
        attempts > 1 && t("turns.attempts", { count: attempts }),
        line,
      )}
    >
      <Data label={t("turns.request")} text={line} />
      <Data text={request} />
      <Data label={t("turns.response")} text={response} />
      <Trouble text={error} />
    </Fold>
  );
}
