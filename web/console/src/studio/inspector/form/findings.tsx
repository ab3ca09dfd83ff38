import { createContext, type ReactNode, use, useLayoutEffect, useMemo, useState } from "react";
import { createStore, useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { type Finding, useStudio } from "../../builder/store";
import type { Path } from "../../model/exits";
import { type Name, useBlockName, usePath } from "./scope";
import { startsWith } from "./tree";

// What is on the screen claims its path, and a finding goes to the longest claim that leads to it. So one inside a
// collapsed action shows on the action, and one that fits no field at the top.

const createClaims = () => createStore<Record<string, number>>(() => ({}));

const Placement = createContext({ findings: [] as Finding[], claims: createClaims() });

const keyOf = (path: Path) => JSON.stringify(path.map(String));

export function PlaceFindings({ children }: { children: ReactNode }) {
  const block = useBlockName();
  const all = useStudio((studio) => studio.findings);
  const [claims] = useState(createClaims);
  const placement = useMemo(() => {
    const blockOf = ({ path }: Finding) => (path[0] === "blocks" ? path[1] : undefined);
    // To-dos have a list of their own.
    const isTodo = ({ path, level }: Finding) => level === "warning" && path.at(-2) === "todo";
    return { claims, findings: all.filter((finding) => blockOf(finding) === block && !isTodo(finding)) };
  }, [all, block, claims]);
  return <Placement value={placement}>{children}</Placement>;
}

/** Everything found at or inside any of these fields, wherever it is shown. */
export function useFindingsInside(names: Name[]): Finding[] {
  const here = usePath();
  return use(Placement).findings.filter(({ path }) => names.some((name) => startsWith(path, here.concat(name))));
}

/** The findings that are this place's to show. */
export function useFindings(name: Name = []): Finding[] {
  const path = usePath(name);
  const { claims } = use(Placement);
  const inside = useFindingsInside([name]);
  useLayoutEffect(() => {
    const key = keyOf(path);
    const count = (by: number) => claims.setState((all) => ({ [key]: (all[key] ?? 0) + by }));
    count(1);
    return () => count(-1);
  }, [claims, path]);
  return useStore(
    claims,
    useShallow((all) =>
      inside.filter((found) => !found.path.some((_, i) => i >= path.length && all[keyOf(found.path.slice(0, i + 1))])),
    ),
  );
}
