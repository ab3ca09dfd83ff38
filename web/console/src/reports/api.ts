import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { api, ok, type Schema } from "../api";
import { useNow } from "../i18n";
import { download } from "../kit/download";
import { type Choice, type Range, rangeOf } from "./range/days";

interface Reports {
  volume: Schema<"VolumeReport">;
  resolution: Schema<"ResolutionReport">;
  billing: Schema<"BillingReport">;
  flows: Schema<"FlowsReport">;
  traffic: Schema<"TrafficReport">;
  events: Schema<"EventsReport">;
  event: Schema<"EventReport">;
  service: Schema<"ServiceReport">;
}

export type Coverage = Pick<Reports["volume"], "periods" | "step" | "backlog">;
export type Series = Schema<"Series">;
type Filters = Record<string, string | undefined>;

export function useSettings() {
  return useQuery({
    queryKey: ["reports", "settings"],
    queryFn: ({ signal }) => ok(api.GET("/reports", { signal })),
    staleTime: 60_000,
  });
}

/** Undefined until the business's time zone is known. */
export function useRange(choice: Choice): Range | undefined {
  const timezone = useSettings().data?.timezone;
  const now = useNow(60_000);
  return timezone ? rangeOf(choice, timezone, now) : undefined;
}

/** The last figures stay, as `isPlaceholderData`, while others are on their way. With null for filters, it waits. */
export function useReport<Name extends keyof Reports>(name: Name, choice: Choice, filters: Filters | null = {}) {
  const settings = useSettings();
  const range = useRange(choice);
  const query = { ...range, ...filters };
  const { data, error, errorUpdateCount, refetch, isPlaceholderData } = useQuery({
    queryKey: ["reports", name, query],
    // The client cannot follow a path that is computed.
    queryFn: ({ signal }) =>
      ok(api.GET(`/reports/${name}` as "/reports/volume", { params: { query }, signal })) as Promise<Reports[Name]>,
    enabled: !!range && !!filters,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.backlog ? 2_000 : 60_000),
    meta: { still: true },
  });
  return range
    ? { data, error, errorUpdateCount, refetch, isPlaceholderData }
    : { ...settings, data: undefined, isPlaceholderData: false };
}

export type ReportQuery<Data> = Omit<ReturnType<typeof useReport>, "data"> & { data: Data | undefined };

export interface ReportFile {
  name: Exclude<keyof Reports, "flows"> | "tickets";
  filters?: Filters;
}

/** A file has every day, though its chart may add them up by the week or month. */
export function useDownload(choice: Choice) {
  const range = useRange(choice);
  return useMutation({
    async mutationFn({ name, filters }: ReportFile) {
      const query = { ...range, step: range?.step === "hour" ? "hour" : "day", ...filters } as const;
      const path = `/reports/${name}.csv` as "/reports/volume.csv";
      const file = await ok(api.GET(path, { params: { query }, parseAs: "blob" }));
      download(`${name}-${range?.from}-${range?.to}.csv`, file);
    },
  });
}
