import type { Schema } from "../../api";

// What the settings know of each kind. The API carries a spec as plain JSON, which may hold more.

export interface QueueSpec {
  title?: string;
  members?: string[];
  restricted?: boolean;
  hours?: string;
  rule?: "manual" | "roundRobin" | "leastBusy";
}

export interface HoursSpec {
  timezone: string;
  weekly?: Record<string, string[] | null>;
  holidays?: string[];
  special?: Record<string, string[] | null>;
}

export type ChannelType = Schema<"ChannelSummary">["type"];

export interface ChannelSpec {
  type: ChannelType;
  flow: string;
  username?: string;
}

export interface Specs {
  Break: { title?: string };
  CannedReply: Schema<"CannedReply">;
  Channel: ChannelSpec;
  Flow: { start?: string; blocks?: Record<string, { type?: string; queue?: string }> };
  Hours: HoursSpec;
  Queue: QueueSpec;
  Webhook: { url: string; events: string[]; restrictedQueues?: string[] };
}

export type Kind = keyof Specs;
