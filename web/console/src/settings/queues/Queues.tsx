import { Badge } from "@mantine/core";
import { useDesk } from "../../api";
import { facts } from "../../kit/text";
import { ResourceSection } from "../../resources/ResourceSection";
import { useT } from "../texts";
import { QueueEditor } from "./QueueEditor";

export function Queues() {
  const t = useT();
  const desk = useDesk().data;
  return (
    <ResourceSection
      section="queues"
      kind="Queue"
      row={({ name, spec: { title = name, members = [], rule = "leastBusy", hours, restricted } }) => ({
        title,
        detail: facts(
          members.length > 0 && t("queues.memberCount", { count: members.length }),
          t(`queues.rules.${rule}`),
          hours ? t("queues.hoursNamed", { name: hours }) : t("queues.alwaysOpen"),
        ),
        badges: (
          <>
            {members.length === 0 && <Badge color="yellow">{t("queues.noMembers")}</Badge>}
            {restricted && <Badge color="gray">{t("queues.restrictedBadge")}</Badge>}
            {desk?.queues.some((queue) => queue.name === name && !queue.open) && (
              <Badge color="gray">{t("queues.closedNow")}</Badge>
            )}
          </>
        ),
      })}
      editor={(editing) => <QueueEditor {...editing} />}
    />
  );
}
