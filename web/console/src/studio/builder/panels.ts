import {
  IconAdjustments,
  IconChartArrowsVertical,
  IconChecklist,
  IconHistory,
  IconPlayerPlay,
  IconRepeat,
} from "@tabler/icons-react";
import { FlowForm } from "../inspector/FlowForm";
import { ReplayPanel } from "../replay/ReplayPanel";
import { TrafficPanel } from "../traffic/TrafficPanel";
import { TrialPanel } from "../trial/TrialPanel";
import { VersionsPanel } from "../versions/VersionsPanel";
import { ProblemsPanel } from "./ProblemsPanel";

/** What can stand beside the canvas, besides a block's form. Each has its title under panels.NAME. */
export const panels = {
  problems: { icon: IconChecklist, Content: ProblemsPanel },
  settings: { icon: IconAdjustments, Content: FlowForm },
  versions: { icon: IconHistory, Content: VersionsPanel },
  traffic: { icon: IconChartArrowsVertical, Content: TrafficPanel },
  replay: { icon: IconRepeat, Content: ReplayPanel },
  trial: { icon: IconPlayerPlay, Content: TrialPanel },
};

export type PanelName = keyof typeof panels;
