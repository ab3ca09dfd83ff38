import {
  IconBolt,
  IconCalendarTime,
  IconCoffee,
  IconHistory,
  IconKey,
  IconPlugConnected,
  IconStack2,
  IconUsers,
  IconWebhook,
} from "@tabler/icons-react";
import { pathsUnder } from "../kit/area";

/** Each is at /settings/ID, and has its texts under ID. */
export const sections = {
  channels: { icon: IconPlugConnected, group: "service", role: "admin" },
  queues: { icon: IconStack2, group: "service", role: "admin" },
  hours: { icon: IconCalendarTime, group: "service", role: "admin" },
  users: { icon: IconUsers, group: "team", role: "admin" },
  replies: { icon: IconBolt, group: "team", role: "supervisor" },
  breaks: { icon: IconCoffee, group: "team", role: "supervisor" },
  keys: { icon: IconKey, group: "system", role: "admin" },
  webhooks: { icon: IconWebhook, group: "system", role: "admin" },
  audit: { icon: IconHistory, group: "system", role: "admin" },
} as const;

export type Section = keyof typeof sections;

export const { listPath, newPath, editPath } = pathsUnder("/settings");
