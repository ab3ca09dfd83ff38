import { useDebouncedValue } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, ok } from "../../api";
import { useStudio, useStudioStore } from "../builder/store";
import { useCourse } from "./course";
import { whereIs } from "./marks";
import { freshStart, type Session, scene, soundSteps, useSession, useSessionStore } from "./session";
import type { Step } from "./types";

interface Move {
  /** Chooses the steps when its turn comes, as an earlier move may have added one. */
  steps(session: Session): string[];
  live?: boolean;
  fresh?: boolean;
}

export interface Player {
  busy: boolean;
  /** Takes a new step, given as an object or as its JSON. Rejects if the server refuses it. */
  act(step: Step | string): Promise<unknown>;
  /** The same, for a caller that leaves a refusal to the panel. */
  send(step: Step): void;
  /** Takes the step that could not be finished again. */
  retry(): void;
  undo(): void;
  restart(first?: Step): void;
}

const settleMs = 400;

function adding(step: Step | string): Move {
  return { steps: (now) => [...soundSteps(now), typeof step === "string" ? step : JSON.stringify(step)], live: true };
}

export function usePlayer(): Player {
  const studio = useStudioStore();
  const session = useSessionStore();
  const name = useStudio(({ name }) => name);

  const { mutate, mutateAsync, isPending } = useMutation({
    scope: { id: `trial ${name}` },
    meta: { inline: true },
    async mutationFn(move: Move) {
      if (move.fresh) session.setState(({ setup }) => freshStart(setup.startsAt));
      const before = session.getState();
      const steps = move.steps(before);
      const { tools, askModel } = before.setup;
      const { definition } = studio.getState();
      const body = { ...scene(before), definition, steps, live: move.live, tools, askModel };
      const played = await ok(api.POST("/flows/{name}/trial", { params: { path: { name } }, body }));
      // Steps past one that no longer fits are kept, as the next edit may mend it.
      const kept = steps.map((step, index) => played.exchanges[index]?.step ?? step);
      session.setState({ played, steps: kept, problem: undefined });
      const { last } = whereIs(name, played);
      if (move.live && last) studio.getState().reveal(last);
    },
    onError: (problem) => session.setState({ problem }),
  });

  const [course] = useDebouncedValue(useCourse(), settleMs);
  const [around] = useDebouncedValue(
    useSession(({ setup }) => JSON.stringify([setup.channelType, setup.contact, setup.queues, setup.drafts])),
    settleMs,
  );
  useEffect(() => mutate({ steps: ({ steps }) => steps }), [course, around, mutate]);

  return {
    busy: isPending,
    act: (step) => mutateAsync(adding(step)),
    send: (step) => mutate(adding(step)),
    retry: () => mutate({ steps: ({ played }) => played?.exchanges.map(({ step }) => step) ?? [], live: true }),
    undo: () => mutate({ steps: ({ steps, played }) => steps.slice(0, (played?.exchanges.length ?? 1) - 1) }),
    restart: (first) => mutate({ steps: () => (first ? [JSON.stringify(first)] : []), live: true, fresh: true }),
  };
}
