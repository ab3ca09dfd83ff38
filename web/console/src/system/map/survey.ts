import { useQuery, useQueryClient } from "@tanstack/react-query";
import { api, ok, type Schema } from "../../api";
import { placeName } from "../names";

type StreamMap = Schema<"StreamMap">;

/** A group with what its past adds. The lists are oldest first. */
export interface Group extends Schema<"StreamGroup"> {
  name: string;
  unfinished: number;
  rates: number[];
  backlogs: number[];
}

export interface Survey extends StreamMap {
  groups: Group[];
  looks: StreamMap[];
}

const queryKey = ["streams"];
const everyMs = 2_000;
const looksKept = 60;
/** A rate is taken over several looks, so that a lone message stays in sight for a while. */
const looksInRate = 3;
/** After a longer silence, such as that of a hidden tab, the past is dropped. */
const longestGapMs = 30_000;

const msBetween = (earlier: StreamMap, later: StreamMap) => Date.parse(later.at) - Date.parse(earlier.at);

function withPast(group: Schema<"StreamGroup">, looks: StreamMap[]): Group {
  const past = looks.flatMap((look) => {
    const then = look.groups.find((other) => other.stream === group.stream && other.group === group.group);
    return then ? [{ look, ...then }] : [];
  });
  const rates = past.slice(1).map((now, i) => {
    const then = past[Math.max(i + 1 - looksInRate, 0)] ?? now;
    return (Math.max(now.handled - then.handled, 0) * 1000) / msBetween(then.look, now.look);
  });
  return {
    ...group,
    name: placeName(group),
    unfinished: group.lag + group.pending,
    rate: rates.at(-1),
    rates,
    backlogs: past.map(({ lag, pending }) => lag + pending),
  };
}

/** The map, again and again. The server only counts, and the rates come from one look to the next. */
export function useSurvey() {
  const queries = useQueryClient();
  return useQuery({
    queryKey,
    async queryFn({ signal }): Promise<Survey> {
      const map = await ok(api.GET("/streams", { params: { query: { seconds: 0 } }, signal }));
      const past = queries.getQueryData<Survey>(queryKey)?.looks ?? [];
      const gap = msBetween(past.at(-1) ?? map, map);
      const looks = [...(gap > 0 && gap < longestGapMs ? past : []), map].slice(-looksKept);
      return { ...map, groups: map.groups.map((group) => withPast(group, looks)), looks };
    },
    refetchInterval: ({ state }) => (state.data?.looks.length === 1 ? everyMs / 2 : everyMs),
    retry: false,
    structuralSharing: false,
    gcTime: 0,
    meta: { still: true },
  });
}

export const total = (groups: Group[], of: (group: Group) => number | undefined) =>
  groups.reduce((sum, group) => sum + (of(group) ?? 0), 0);

export const inTrouble = ({ state }: Group) => state === "unattended" || state === "behind";
