import { useEffect } from "react";
import { check } from "./api";
import { type Finding, useStudio, useStudioStore } from "./store";
import { reword } from "./wording";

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
