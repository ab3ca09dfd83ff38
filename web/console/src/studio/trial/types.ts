import type { Schema } from "../../api";

export type Played = Schema<"FlowTrialResult">;
export type Exchange = Played["exchanges"][number];
export type Moment = Exchange["moments"][number];
export type Standing = Played["standing"];
export type Content = NonNullable<Moment["message"]>;

type Request = Schema<"FlowTrial">;

/** Who the made-up customer is, and what the flow finds around it. */
export type Setup = Required<Pick<Request, "channelType" | "contact" | "queues" | "tools" | "askModel" | "drafts">> & {
  /** Without it, a conversation starts now. */
  startsAt?: string;
};
export type ToolChoice = Setup["tools"][string];

/** A flow test's step, as docs/testing.md describes it. It has one of these. */
export interface Step {
  say?: string;
  tap?: string;
  media?: { kind: string; mimeType?: string; filename?: string; caption?: string };
  location?: { latitude: number; longitude: number; name?: string };
  form?: Record<string, unknown>;
  advance?: string;
  event?: { key: string; data?: unknown };
  return?: { outcome?: string; tags?: string[]; values?: Record<string, unknown> };
  jump?: { block: string; variables?: Record<string, unknown> };
  model?: unknown[];
}
