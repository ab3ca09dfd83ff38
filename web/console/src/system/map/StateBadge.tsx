import { Badge } from "@mantine/core";
import { useT } from "../texts";
import type { Group } from "./survey";

const colors = { ok: "green", stopped: "gray", behind: "yellow", unattended: "red" };

export function StateBadge({ state }: Pick<Group, "state">) {
  return (
    <Badge color={colors[state]} miw="max-content">
      {useT()(`map.states.${state}`)}
    </Badge>
  );
}
