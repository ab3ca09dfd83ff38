import { useQuery } from "@tanstack/react-query";
import dayjs from "dayjs";
import { api, ok, type Schema } from "../api";
import { serverNow } from "../i18n";

export type Figures = Schema<"QueueFigures">;

/** Each queue's line, and its results since midnight here. Its key is under the one that the shell keeps current. */
export function useFigures() {
  return useQuery({
    queryKey: ["desk", "figures"],
    queryFn: ({ signal }) => {
      const since = dayjs(serverNow()).startOf("day").toISOString();
      return ok(api.GET("/desk/figures", { params: { query: { since } }, signal }));
    },
    refetchInterval: 30_000,
  });
}

/** The figures of several queues as one; of none, all zero. */
export function total(queues: Figures[]): Figures {
  const sum = (of: (queue: Figures) => number) => queues.reduce((sum, queue) => sum + of(queue), 0);
  const mean = (field: "firstResponseSeconds" | "resolutionSeconds" | "rating", weight: (queue: Figures) => number) => {
    const weights = sum((queue) => (queue[field] ? weight(queue) : 0));
    return weights ? sum((queue) => (queue[field] ?? 0) * weight(queue)) / weights : undefined;
  };
  return {
    queue: "",
    waiting: sum((queue) => queue.waiting),
    assigned: sum((queue) => queue.assigned),
    held: sum((queue) => queue.held),
    breached: sum((queue) => queue.breached),
    closed: sum((queue) => queue.closed),
    rated: sum((queue) => queue.rated),
    oldestWaiting: queues.flatMap((queue) => queue.oldestWaiting ?? []).sort()[0],
    firstResponseSeconds: mean("firstResponseSeconds", (queue) => queue.closed + queue.assigned + queue.held || 1),
    resolutionSeconds: mean("resolutionSeconds", (queue) => queue.closed),
    rating: mean("rating", (queue) => queue.rated),
  };
}
