import { useIsMutating, useQuery } from "@tanstack/react-query";
import { api, ok, type Schema } from "../api";
import { queries } from "../api/queries";

export type Campaign = Schema<"Campaign">;
export type Settings = Schema<"CampaignSettings">;

export const pathOf = (id: string) => ({ params: { path: { id } } });

/** Statuses come by the thousand, so the page asks instead of being told. */
export function useCampaign(id: string) {
  const uploading = useIsMutating() > 0;
  return useQuery({
    queryKey: ["campaigns", id],
    queryFn: ({ signal }) => ok(api.GET("/campaigns/{id}", { ...pathOf(id), signal })),
    refetchInterval: ({ state: { data } }) =>
      uploading || data?.import || data?.status === "running" ? 1_000 : data?.status !== "draft" && 3_000,
  });
}

export const refresh = (id: string) => queries.invalidateQueries({ queryKey: ["campaigns", id] });

/** Shows what a change has answered. */
export async function keep(change: Promise<Campaign>): Promise<Campaign> {
  const campaign = await change;
  await queries.cancelQueries({ queryKey: ["campaigns", campaign.id], exact: true });
  queries.setQueryData(["campaigns", campaign.id], campaign);
  return campaign;
}

export function steer(id: string, action: "start" | "pause" | "resume" | "cancel"): Promise<Campaign> {
  return keep(ok(api.POST(`/campaigns/{id}/${action}`, pathOf(id))));
}

export function settingsOf(campaign: Campaign): Settings {
  const { name, channel, template, language, parameters, defaultRegion, requireConsent } = campaign;
  const { flow, timezone, startAt, quietHours, reservePercent } = campaign;
  const rules = { defaultRegion, requireConsent, flow, timezone, startAt, quietHours, reservePercent };
  return { name, channel, template, language, parameters, ...rules };
}
