import {
  IconChartArrowsVertical,
  IconChartPie,
  IconFlag,
  IconHeadset,
  IconMessages,
  IconReceipt,
} from "@tabler/icons-react";

/** Each is at /reports/ID, and has its texts under ID. */
export const sections = {
  volume: { icon: IconMessages, group: "conversations", role: "supervisor" },
  resolution: { icon: IconChartPie, group: "conversations", role: "supervisor" },
  billing: { icon: IconReceipt, group: "conversations", role: "supervisor" },
  traffic: { icon: IconChartArrowsVertical, group: "bots", role: "supervisor" },
  events: { icon: IconFlag, group: "bots", role: "supervisor" },
  service: { icon: IconHeadset, group: "team", role: "supervisor" },
} as const;

export type Section = keyof typeof sections;
