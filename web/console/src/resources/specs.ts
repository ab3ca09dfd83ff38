import type { Schema } from "../api";

// What the console knows of each kind. The API carries a spec as plain JSON, which may hold more.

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

export interface ToolUse {
  tool?: string;
  server?: string;
  allow?: string[];
  bind?: Record<string, unknown>;
}

export interface AgentSpec {
  description?: string;
  provider?: string;
  model: string;
  tools?: ToolUse[];
  knowledge?: string[];
  collect?: Record<string, object>;
  media?: Record<string, object>;
}

export interface ToolSpec {
  description?: string;
  method?: string;
  url: string;
  parameters?: Record<string, { type?: string; description?: string; required?: boolean; default?: unknown }>;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  body?: unknown;
  form?: Record<string, string>;
  oauth2?: {
    tokenUrl: string;
    clientId: string;
    clientSecret: string;
    scopes?: string[];
    params?: Record<string, string>;
  };
  sample?: unknown;
}

export interface CommentRuleSpec {
  channel: string;
  keywords?: string[];
  pattern?: string;
  links?: boolean;
  moderate?: "hide" | "delete";
  publicReplies?: string[];
  privateReply?: string;
}

export interface Specs {
  CommentRule: CommentRuleSpec;
  FormEndpoint: { channel: string; before?: object[]; init?: object[]; screens?: object; back?: object };
  Agent: AgentSpec;
  Knowledge: { description?: string };
  MCPServer: { url: string; headers?: Record<string, string> };
  ModelPrice: Omit<Schema<"ModelPrice">, "name">;
  Provider: { baseUrl: string; api?: "responses" | "chat" };
  Tool: ToolSpec;
  Break: { title?: string };
  CannedReply: Schema<"CannedReply">;
  Channel: ChannelSpec;
  Flow: { start?: string; blocks?: Record<string, { type?: string; queue?: string }> };
  Hours: HoursSpec;
  Queue: QueueSpec;
  Webhook: { url: string; events: string[]; restrictedQueues?: string[] };
}

export type Kind = keyof Specs;
