import { useQuery, useQueryClient } from "@tanstack/react-query";
import { api, ok, type Schema } from "../../api";
import { allPages } from "../../kit/pages";
import { listResources, type Stored, useResourceChanges } from "../../resources/api";

export type User = Schema<"User">;

export function useUsers() {
  return useQuery({
    queryKey: ["users"],
    async queryFn({ signal }) {
      const users = await allPages((query) => ok(api.GET("/users", { params: { query }, signal })));
      return users.sort((a, b) => Number(a.disabled) - Number(b.disabled) || a.name.localeCompare(b.name));
    },
  });
}

const sameAddress = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

export function queuesOf(email: string, queues: Stored<"Queue">[]): Stored<"Queue">[] {
  return queues.filter(({ spec }) => spec.members?.some((member) => sameAddress(member, email)));
}

export function useUserChanges() {
  const queries = useQueryClient();
  const { put } = useResourceChanges();
  async function refreshing<Answer>(request: Promise<Answer>): Promise<Answer> {
    const answer = await request;
    await Promise.all(["users", "me", "desk"].map((key) => queries.invalidateQueries({ queryKey: [key] })));
    return answer;
  }
  return {
    create: (body: Schema<"NewUser">) => refreshing(ok(api.POST("/users", { body }))),
    change: (id: string, body: Schema<"UserChange">) =>
      refreshing(ok(api.PATCH("/users/{id}", { params: { path: { id } }, body }))),
    logOut: (id: string) => refreshing(ok(api.DELETE("/users/{id}/sessions", { params: { path: { id } } }))),
    /** Membership is kept in the queues. Only those joined or left are written, each from its latest version. */
    async move(email: string, from: string[], to: string[]) {
      for (const { name, spec, version } of await listResources("Queue")) {
        if (from.includes(name) === to.includes(name)) continue;
        const others = (spec.members ?? []).filter((member) => !sameAddress(member, email));
        await put("Queue", name, { ...spec, members: to.includes(name) ? [...others, email] : others }, version);
      }
    },
  };
}
