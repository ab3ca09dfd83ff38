import { api, ok } from "../../api";
import type { Definition } from "../model/definition";

export function replay(name: string, definition: Definition, limit?: number, signal?: AbortSignal) {
  return ok(api.POST("/flows/{name}/replay", { params: { path: { name } }, body: { definition, limit }, signal }));
}

export type Report = Awaited<ReturnType<typeof replay>>;
export type Spot = Report["differences"][number];
export type Case = Spot["conversations"][number];
export type Deed = NonNullable<Case["before"]>[number];

/** For a run that is asked for once, and forgotten with its screen. */
export const once = { staleTime: Number.POSITIVE_INFINITY, gcTime: 0, retry: false, meta: { still: true } } as const;
