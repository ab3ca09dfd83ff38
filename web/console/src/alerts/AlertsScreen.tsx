import { IconCircleCheck } from "@tabler/icons-react";
import { Screen } from "../kit/Screen";
import { EmptyState, Loaded, Panel } from "../ui";
import { AlertList } from "./AlertList";
import { Destinations } from "./Destinations";
import { useOpenAlerts, useResolvedAlerts } from "./queries";
import { useT } from "./texts";

export function AlertsScreen() {
  const t = useT();
  const open = useOpenAlerts();
  const resolved = useResolvedAlerts().data;
  return (
    <Screen title={t("title")} description={t("hint")}>
      <Panel title={t("open")} flush>
        <Loaded query={open}>
          {(alerts) =>
            alerts.length ? <AlertList alerts={alerts} /> : <EmptyState icon={IconCircleCheck} title={t("none")} />
          }
        </Loaded>
      </Panel>
      <Destinations />
      {resolved && resolved.length > 0 && (
        <Panel title={t("resolved")} flush>
          <AlertList alerts={resolved} />
        </Panel>
      )}
    </Screen>
  );
}
