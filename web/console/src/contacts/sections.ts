import { IconFilter, IconShieldLock, IconUsers } from "@tabler/icons-react";
import type { Filter } from "./api";

export const sections = {
  people: { icon: IconUsers, group: "audience", role: "supervisor" },
  segments: { icon: IconFilter, group: "audience", role: "supervisor" },
  privacy: { icon: IconShieldLock, group: "data", role: "admin" },
} as const;

export const peoplePath = "/contacts/people";
export const contactPath = (id: string) => `${peoplePath}/${encodeURIComponent(id)}`;

/** A segment opens as the list, with its filter ready to be changed. */
export function segmentPath({ id, filter }: { id: string; filter: Filter }): string {
  return `${peoplePath}?${new URLSearchParams({ segment: id, filter: JSON.stringify(filter) })}`;
}
