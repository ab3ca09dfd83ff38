import {
  IconArrowBigRightLines,
  IconArrowsShuffle,
  IconArrowsSplit,
  IconBolt,
  IconBraces,
  IconChartDots,
  IconClock,
  IconHeadset,
  IconListDetails,
  IconMessage,
  IconMessageQuestion,
  IconSparkles,
  IconSubtask,
  IconTool,
  IconUserEdit,
  IconVariable,
} from "@tabler/icons-react";
import type { Block } from "../model/definition";
import type { Kind } from "../model/outline";
import { texts } from "../texts";

export const families = ["talk", "logic", "systems", "handOver"] as const;

const ask = { send: { text: "" } };
const option = (number: number) => ({ id: `option${number}`, title: texts("palette.option", { number }) });

/** In the palette's order. `start` is a new block of the kind. */
export const kinds = {
  message: { Mark: IconMessage, family: "talk", start: () => ({ actions: [ask] }) },
  menu: {
    Mark: IconListDetails,
    family: "talk",
    start: () => ({ actions: [{ send: { text: "", buttons: [option(1), option(2)] } }], input: { type: "choice" } }),
  },
  question: { Mark: IconMessageQuestion, family: "talk", start: () => ({ actions: [ask], input: {} }) },
  condition: { Mark: IconArrowsSplit, family: "logic", start: () => ({ outputConditions: [{ when: "", next: "" }] }) },
  set: { Mark: IconVariable, family: "logic", start: () => ({ actions: [{ set: {} }] }) },
  wait: { Mark: IconClock, family: "logic", start: () => ({ actions: [{ wait: { for: "5m" } }] }) },
  split: {
    Mark: IconArrowsShuffle,
    family: "logic",
    start: () => ({ split: [1, 2].map(() => ({ weight: 50, next: "" })) }),
  },
  script: { Mark: IconBraces, family: "logic", start: () => ({ actions: [{ script: { source: "" } }] }) },
  tool: { Mark: IconTool, family: "systems", start: () => ({ actions: [{ tool: { name: "" } }] }) },
  event: { Mark: IconBolt, family: "systems", start: () => ({ event: { key: "" } }) },
  contact: { Mark: IconUserEdit, family: "systems", start: () => ({ actions: [{ contact: {} }] }) },
  recordEvent: { Mark: IconChartDots, family: "systems", start: () => ({ actions: [{ recordEvent: { name: "" } }] }) },
  people: { Mark: IconHeadset, family: "handOver", start: () => ({ type: "humanAttendance" }) },
  agent: { Mark: IconSparkles, family: "handOver", start: () => ({ type: "agent" }) },
  subflow: { Mark: IconSubtask, family: "handOver", start: () => ({ subflow: { flow: "" } }) },
  jump: { Mark: IconArrowBigRightLines, family: "handOver", start: () => ({ jump: { flow: "" } }) },
} satisfies Record<Kind, { Mark: unknown; family: (typeof families)[number]; start(): Block }>;

export const kindsOf = (family: string) =>
  (Object.keys(kinds) as Kind[]).filter((kind) => kinds[kind].family === family);

/** The type under which a kind is dragged from the palette. */
export const dragType = "application/x-flowai-block";
