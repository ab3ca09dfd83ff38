import {
  type Icon,
  IconChartBar,
  IconCode,
  IconHourglass,
  IconMessage,
  IconTool,
  IconUserEdit,
  IconVariable,
} from "@tabler/icons-react";
import type { ComponentType } from "react";
import type { Action } from "../../model/definition";
import { SendFields } from "../send/SendFields";
import { ContactFields, RecordFields, ScriptFields, SetFields, WaitFields } from "./fields";
import { ToolFields } from "./ToolFields";

export type ActionKind = Exclude<keyof Action, "when">;

export const actionKinds: { [Kind in ActionKind]: { icon: Icon; Fields: ComponentType; blank: Action[Kind] } } = {
  send: { icon: IconMessage, Fields: SendFields, blank: {} },
  set: { icon: IconVariable, Fields: SetFields, blank: {} },
  tool: { icon: IconTool, Fields: ToolFields, blank: { name: "" } },
  contact: { icon: IconUserEdit, Fields: ContactFields, blank: {} },
  recordEvent: { icon: IconChartBar, Fields: RecordFields, blank: { name: "" } },
  wait: { icon: IconHourglass, Fields: WaitFields, blank: { for: "5m" } },
  script: { icon: IconCode, Fields: ScriptFields, blank: { source: "" } },
};

export const actionKindNames = Object.keys(actionKinds) as ActionKind[];
