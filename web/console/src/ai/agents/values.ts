import { randomId } from "@mantine/hooks";
import { checkAddress, type Faults, required } from "../../kit/checks";
import { milliseconds } from "../../kit/DurationInput";
import { checkRows, fromRows, toRows } from "../../kit/Rows";
import type { Form } from "../../kit/useEditing";
import type { AgentSpec } from "../../resources/specs";
import { leaveOutEmpty } from "../../resources/values";
import { type Decimal, decimal } from "../DecimalInput";
import { texts } from "../texts";

type Named<Fields> = Fields & { key: string; name: string };

export const blankField = { type: "", description: "", enum: [] as string[] };
export const blankMedia = { kind: "image", url: "", description: "", filename: "" };

/** Either `tool` or `server` is there. A bound value is an expression, or a constant that a file gave. */
export interface ToolRow {
  key: string;
  tool?: string;
  server?: string;
  allow: string[];
  bind: Named<{ value: unknown }>[];
}

export const blankAgent = {
  name: "",
  description: "",
  instructions: "",
  locale: "",
  timezone: "",
  provider: "",
  model: "",
  fallbackModel: { provider: "", model: "" },
  reasoning: "",
  temperature: "" as Decimal,
  tools: [] as ToolRow[],
  knowledge: [] as string[],
  outcomes: [] as string[],
  collect: [] as Named<typeof blankField>[],
  queues: [] as string[],
  agents: [] as string[],
  buttons: false,
  media: [] as Named<typeof blankMedia>[],
  quiet: "",
  maxQuiet: "",
  idleTimeout: "",
  idleOutcome: "",
  watchedBy: "",
  limits: {
    steps: "" as Decimal,
    time: "",
    conversationCost: "" as Decimal,
    dailyCost: "" as Decimal,
    contextTokens: "" as Decimal,
    outputTokens: "" as Decimal,
  },
  fallback: { message: "", queue: "" },
};

export type AgentValues = typeof blankAgent;

export interface PartProps {
  form: Form<AgentValues>;
}

export function readAgent(spec: AgentSpec): object {
  return {
    ...spec,
    tools: (spec.tools ?? []).map((use) => ({
      allow: [],
      ...use,
      key: randomId(),
      bind: toRows(use.bind, (value) => ({ value })),
    })),
    collect: toRows(spec.collect, (field) => ({ ...blankField, ...field })),
    media: toRows(spec.media, (media) => ({ ...blankMedia, ...media })),
  };
}

export function writeAgent(values: AgentValues): object {
  const { time, ...amounts } = values.limits;
  return {
    ...values,
    temperature: decimal(values.temperature),
    limits: { time, ...Object.fromEntries(Object.entries(amounts).map(([field, amount]) => [field, decimal(amount)])) },
    tools: values.tools.map(({ key, bind, ...use }) =>
      leaveOutEmpty({ allow: [], bind: {} }, { ...use, bind: fromRows(bind, ({ value }) => value) }),
    ),
    collect: fromRows(values.collect, (field) => leaveOutEmpty(blankField, field)),
    media: fromRows(values.media, (media) => leaveOutEmpty(blankMedia, media)),
  };
}

function atMost(span: string, most: string, words: "minute" | "fiveMinutes" | "tenMinutes" | "month") {
  return milliseconds(span) > milliseconds(most) && texts(`agents.atMost.${words}`);
}

export function checkAgent(values: AgentValues): Faults {
  const { tools, collect, media, fallbackModel } = values;
  return Object.assign(
    {
      instructions: required(values.instructions),
      model: required(values.model),
      "fallbackModel.model": fallbackModel.provider !== "" && required(fallbackModel.model),
      quiet: atMost(values.quiet, "1m", "minute"),
      maxQuiet: atMost(values.maxQuiet, "5m", "fiveMinutes"),
      idleTimeout: atMost(values.idleTimeout, "30d", "month"),
      "limits.time": atMost(values.limits.time, "10m", "tenMinutes"),
    },
    checkRows("collect", collect),
    checkRows("media", media),
    ...media.map(({ url }, i) => ({ [`media.${i}.url`]: checkAddress(url) })),
    ...tools.map((use, i) => checkTool(use, `tools.${i}`)),
  );
}

function checkTool({ tool, server, allow, bind }: ToolRow, path: string): Faults {
  return {
    [`${path}.tool`]: tool !== undefined && required(tool),
    [`${path}.server`]: server !== undefined && required(server),
    [`${path}.allow`]: server !== undefined && required(allow),
    ...checkRows(`${path}.bind`, bind),
    ...Object.fromEntries(bind.map(({ value }, i) => [`${path}.bind.${i}.value`, value === "" && required("")])),
  };
}

/** The server names by its key what the form has in a row. */
export function locate([field, item = "", part, inner]: string[], values: AgentValues): string | undefined {
  const rowOf = (rows: { name: string }[], name?: string) => rows.findIndex((row) => row.name.trim() === name);
  if (field === "collect" || field === "media") {
    const row = rowOf(values[field], item);
    return row < 0 ? field : `${field}.${row}.${part ?? "name"}`;
  }
  const use = field === "tools" && item !== "" && values.tools[Number(item)];
  if (!use) return undefined;
  const bound = part === "bind" ? rowOf(use.bind, inner) : -1;
  if (bound >= 0) return `tools.${item}.bind.${bound}.value`;
  return `tools.${item}.${use.server === undefined ? "tool" : part === "allow" ? part : "server"}`;
}

/** Whether any of these fields, or anything inside one, has a fault. */
export function faultIn({ errors }: Form<AgentValues>, ...fields: (keyof AgentValues)[]): boolean {
  return Object.keys(errors).some((path) => fields.some((field) => path.split(".")[0] === field));
}
