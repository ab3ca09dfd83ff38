import { useWindowEvent } from "@mantine/hooks";
import { useEffect } from "react";
import { useFlows } from "./api";
import { useKeeper } from "./keeper";
import { useStudio } from "./store";

const [pauseMs, retryMs, watchMs] = [700, 4_000, 4_000];

// The keeper shows its own failures.
const shown = () => {};

/** Saves after each pause, tries again after a failure, and notices what others save. Gives whether anything is unsaved. */
export function useAutosave(): boolean {
  const name = useStudio((studio) => studio.name);
  const definition = useStudio((studio) => studio.definition);
  const { kept, failure, theirs, version, revision, save, catchUp } = useKeeper((keeper) => keeper);
  const unsaved = definition !== kept;

  useEffect(() => {
    if (definition === kept || theirs) return;
    const timer = setTimeout(() => save().catch(shown), failure ? retryMs : pauseMs);
    return () => clearTimeout(timer);
  }, [definition, kept, failure, theirs, save]);
  useEffect(() => () => void save().catch(shown), [save]);
  useWindowEvent("beforeunload", (event) => unsaved && event.preventDefault());

  const { data: flows, dataUpdatedAt } = useFlows(watchMs);
  // Only a new reading can hold news.
  useEffect(() => {
    const listed = flows?.find((flow) => flow.name === name);
    const same = (listed?.version ?? 0) === version && (listed?.draftRevision ?? 0) === revision;
    if (flows && !same) catchUp().catch(shown);
  }, [dataUpdatedAt]);

  return unsaved;
}
