import { useEffect } from "react";
import { useStudio } from "../builder/store";
import type { Played } from "./types";

/** The blocks of a flow that a trial has passed. While it is in another flow, `last` is the one that led there. */
export function whereIs(flow: string, played?: Played) {
  const blocks = (played?.exchanges ?? [])
    .flatMap(({ moments }) => moments.flatMap(({ path }) => path ?? []))
    .filter((step) => step.flow === flow)
    .map(({ block }) => block);
  return { visited: [...new Set(blocks)], last: blocks.at(-1) };
}

export function useTrialMarks(played?: Played): void {
  const name = useStudio(({ name }) => name);
  const mark = useStudio(({ mark }) => mark);
  useEffect(() => {
    const { visited, last } = whereIs(name, played);
    mark({ visited, current: played?.standing.block ? last : undefined });
    return () => mark({});
  }, [name, played, mark]);
}
