import { useQuery } from "@tanstack/react-query";
import { api, isProblem, ok, type Schema } from "../../api";
import { parseExactly } from "../../api/json";
import { allPages } from "../../kit/pages";
import type { Definition } from "../model/definition";
import { placeTheRest } from "../model/layout";
import { expand } from "../model/shorthand";

export const blank: Definition = { start: "", blocks: {} };

export const named = (name: string) => ({ params: { path: { name } } });

const asText = { parseAs: "text" } as const;

async function exactly<Answer>(request: Parameters<typeof ok<string>>[0]): Promise<Answer> {
  return parseExactly(await ok(request)) as Answer;
}

function orNothing(error: unknown): undefined {
  if (!isProblem(error, 404)) throw error;
}

export const flowsKey = ["flows", "list"];

export function useFlows(refetchInterval?: number) {
  return useQuery({
    queryKey: flowsKey,
    queryFn: ({ signal }) => allPages((query) => ok(api.GET("/flows", { params: { query }, signal }))),
    refetchInterval,
  });
}

export interface Checked {
  /** Left out if it cannot be read as a flow. */
  definition?: Definition;
  findings: Schema<"FlowFinding">[];
}

export async function check(
  name: string,
  body: { definition: unknown } | { yaml: string },
  signal?: AbortSignal,
): Promise<Checked> {
  const { definition, findings } = await exactly<Schema<"FlowCheck">>(
    api.POST("/flows/{name}/check", { ...named(name), ...asText, body, signal }),
  );
  return { definition: definition ? placeTheRest(expand(definition)) : undefined, findings };
}

export async function toYAML(name: string, definition: unknown): Promise<string> {
  return (await ok(api.POST("/flows/{name}/yaml", { ...named(name), body: { definition } }))).yaml;
}

export async function readVersion(name: string, version: number): Promise<Definition> {
  const { definition } = await exactly<Schema<"FlowVersion">>(
    api.GET("/flows/{name}/versions/{version}", { params: { path: { name, version } }, ...asText }),
  );
  return placeTheRest(expand(definition));
}

/** Version 0 is what there is before the first. */
export function useVersion(name: string, version: number) {
  return useQuery({
    queryKey: ["flows", name, "version", version],
    queryFn: () => (version ? readVersion(name, version) : blank),
    staleTime: Number.POSITIVE_INFINITY,
    structuralSharing: false,
    meta: { still: true },
  });
}

/** Where a flow stands on the server. A number is 0 if there is no such thing. */
export interface Standing {
  version: number;
  revision: number;
  baseVersion: number;
  savedBy?: string;
}

export interface Opened extends Standing {
  /** The draft, or else the current version. */
  definition: Definition;
  /** The draft as it was saved. */
  saved?: unknown;
  /** Only YAML can show a draft that some program saved in another shape. */
  unreadable?: boolean;
}

export async function openFlow(name: string): Promise<Opened> {
  // In this order, a draft that is published meanwhile is still found as a version.
  const draft = await exactly<Schema<"Draft">>(api.GET("/flows/{name}/draft", { ...named(name), ...asText })).catch(
    orNothing,
  );
  const current = exactly<Schema<"FlowVersion">>(api.GET("/flows/{name}", { ...named(name), ...asText }));
  if (!draft) {
    const { version, definition } = await current;
    return { version, revision: 0, baseVersion: version, definition: placeTheRest(expand(definition)) };
  }
  const [published, { definition }] = await Promise.all([
    current.catch(orNothing),
    check(name, { definition: draft.definition }),
  ]);
  const { revision, baseVersion = 0, savedBy } = draft;
  const version = published?.version ?? 0;
  return {
    version,
    revision,
    baseVersion,
    savedBy,
    saved: draft.definition,
    definition: definition ?? blank,
    unreadable: !definition,
  };
}

export function saveDraft(name: string, definition: Definition, { revision = 0, baseVersion = 0 } = {}) {
  return ok(api.PUT("/flows/{name}/draft", { ...named(name), body: { definition, revision, baseVersion } }));
}
