import { useMemo } from "react";
import { useStudio } from "../builder/store";
import type { Definition } from "../model/definition";

/** All of a definition that a conversation can notice. Moving a block or giving it a title leaves it as it was. */
export function courseOf({ note, todo, blocks, ...flow }: Definition): string {
  return JSON.stringify([
    flow,
    Object.entries(blocks).map(([name, { title, note, todo, position, ...block }]) => [name, block]),
  ]);
}

export function useCourse(): string {
  const definition = useStudio(({ definition }) => definition);
  return useMemo(() => courseOf(definition), [definition]);
}
