import { useQuery } from "@tanstack/react-query";
import { api, ok } from "../../api";
import { allPages } from "../../kit/pages";
import type { Definition } from "../model/definition";

export const testsKey = (name: string) => ["flows", name, "tests"];

export function useSavedTests(name: string) {
  return useQuery({
    queryKey: testsKey(name),
    queryFn: ({ signal }) =>
      allPages((query) => ok(api.GET("/flows/{name}/tests", { params: { path: { name }, query }, signal }))),
  });
}

export function runTests(name: string, definition: Definition, drafts = false, signal?: AbortSignal) {
  return ok(api.POST("/flows/{name}/tests/run", { params: { path: { name } }, body: { definition, drafts }, signal }));
}

export function download(filename: string, sources: string[]): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([sources.join("---\n")], { type: "application/yaml" }));
  link.download = `${filename}.test.yaml`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
