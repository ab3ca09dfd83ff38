import { useEffect } from "react";
import { texts } from "../texts";
import type { en } from "../texts/en";
import { check } from "./api";
import { type Finding, useStudio, useStudioStore } from "./store";

/** The server speaks English, and of YAML. What one meets while building is said in the builder's own words. */
const wordings: [RegExp, keyof typeof en.findings][] = [
  [/^text is required$/, "text"],
  [/^an expression is required/, "expression"],
  [/^the name of a block is required$/, "target"],
  [/^there is no block "(.*)"$/, "noBlock"],
  [/^nothing leads to this block/, "unreachable"],
  [/^this loop never waits and never ends: (.*)$/, "loop"],
  [/^unknown variable "(.*)": declare it/, "variable"],
  [/: unknown name (\S+)$/, "variable"],
  [/^the name of a resource of kind Tool is required$/, "chooseTool"],
  [/^the name of a resource of kind Flow is required$/, "chooseFlow"],
  [/^the name of an agent is required$/, "chooseAgent"],
  [/^name at least one variable to set$/, "chooseVariable"],
  [/^a script is required$/, "script"],
  [/^there is no Flow\/(.*), here or already applied$/, "noFlow"],
  [/^there is no \w+\/(.*), here or already applied$/, "noResource"],
  [/^Tool\/.* requires the parameter "(.*)"$/, "parameter"],
  [/^an earlier button has the same id or title$/, "sameButton"],
  [/^\{\{ is never closed/, "unclosed"],
];

export function reword<Found extends Finding>(finding: Found): Found {
  const { path, message } = finding;
  if (path.includes("todo")) return finding;
  if (path.join() === "start" && message.endsWith("is required"))
    return { ...finding, message: texts("findings.start") };
  for (const [pattern, key] of wordings) {
    const found = pattern.exec(message);
    if (found) return { ...finding, message: texts(`findings.${key}`, { name: found[1] ?? "" }) };
  }
  return { ...finding, message: message.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase()) };
}

export const blockOf = ({ path }: Finding) => (path[0] === "blocks" ? path[1] : undefined);

const pauseMs = 350;

/** Keeps the studio's findings those of its definition. */
export function useChecking(): void {
  const store = useStudioStore();
  const definition = useStudio((studio) => studio.definition);
  useEffect(() => {
    const abort = new AbortController();
    const timer = setTimeout(async () => {
      // If the server is away, saving says so, and publishing checks again.
      const checked = await check(store.getState().name, { definition }, abort.signal).catch(() => undefined);
      const findings = checked?.findings.map(reword);
      if (findings && JSON.stringify(findings) !== JSON.stringify(store.getState().findings))
        store.setState({ findings });
    }, pauseMs);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [store, definition]);
}
