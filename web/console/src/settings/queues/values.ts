import { type Faults, required } from "../../kit/checks";
import { checkDuration } from "../../kit/DurationInput";

export const blankSurvey = { question: "", thanks: "", timeout: "" };

export const blankQueue = {
  name: "",
  title: "",
  members: [] as string[],
  restricted: false,
  hours: "",
  priority: 0 as number | "",
  rule: "leastBusy",
  preferLast: false,
  answerTimeout: "",
  idleTimeout: "",
  firstResponseTarget: "",
  resolutionTarget: "",
  tags: [] as string[],
  requireTag: false,
  leaveKeywords: [] as string[],
  messages: { position: "", closed: "", left: "", idle: "" },
  survey: null as Partial<typeof blankSurvey> | null,
};

export type QueueValues = typeof blankQueue;

export const spans = ["answerTimeout", "idleTimeout", "firstResponseTarget", "resolutionTarget"] as const;

export function checkQueue(values: QueueValues): Faults {
  return {
    ...Object.fromEntries(spans.map((field) => [field, checkDuration(values[field])])),
    "survey.question": values.survey !== null && required(values.survey.question ?? ""),
    "survey.timeout": checkDuration(values.survey?.timeout),
  };
}
