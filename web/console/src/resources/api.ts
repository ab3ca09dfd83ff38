import { useQuery, useQueryClient } from "@tanstack/react-query";
import { api, isProblem, ok, Problem, type Schema } from "../api";
import { parseExactly } from "../api/json";
import { allPages } from "../kit/pages";
import type { Kind, Specs } from "./specs";

export type Stored<K extends Kind> = Omit<Schema<"Resource">, "spec"> & { spec: Specs[K] };

const one = "/resources/{kind}/{name}";

export async function listResources<K extends Kind>(kind: K, signal?: AbortSignal) {
  return (await allPages((query) =>
    ok(api.GET("/resources/{kind}", { params: { path: { kind }, query }, signal })),
  )) as Stored<K>[];
}

export function useResources<K extends Kind>(kind: K) {
  return useQuery({ queryKey: ["resources", kind], queryFn: ({ signal }) => listResources(kind, signal) });
}

/** For an editor: read afresh when it opens, and then only when asked. */
export function useResource<K extends Kind>(kind: K, name: string) {
  return useQuery({
    queryKey: ["resources", kind, name],
    queryFn: async ({ signal }) =>
      parseExactly(await ok(api.GET(one, { params: { path: { kind, name } }, parseAs: "text", signal }))) as Stored<K>,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    meta: { still: true },
  });
}

export function useResourceChanges() {
  const queries = useQueryClient();
  function changed(kind: Kind) {
    for (const key of ["desk", "channels", "canned-replies"]) void queries.invalidateQueries({ queryKey: [key] });
    return queries.invalidateQueries({ queryKey: ["resources", kind], exact: true, refetchType: "all" });
  }
  return {
    /** `version` is the one that it replaces, or 0 for a new resource. */
    async put<K extends Kind>(kind: K, name: string, spec: object, version: number) {
      try {
        const stored = await ok(api.PUT(one, { params: { path: { kind, name } }, body: { spec, version } }));
        await changed(kind);
        return stored as Stored<K>;
      } catch (error) {
        throw version === 0 && isProblem(error, "stale-version")
          ? new Problem(409, { type: "urn:flowai:name-taken" })
          : error;
      }
    },
    async remove(kind: Kind, name: string) {
      await ok(api.DELETE(one, { params: { path: { kind, name } } }));
      await changed(kind);
    },
  };
}

export function queueOption({ name, spec }: Stored<"Queue">) {
  return { value: name, label: spec.title ?? name };
}
