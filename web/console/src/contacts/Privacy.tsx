import { Alert, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { api, ok } from "../api";
import { useFormat } from "../i18n";
import kit from "../kit/kit.module.css";
import { Screen } from "../kit/Screen";
import { Loaded, Panel } from "../ui";
import { Setting } from "./Setting";
import { useT } from "./texts";

/** Each limit, with the word that names its setting. */
const limits = [
  ["messages", "MESSAGE"],
  ["media", "MEDIA"],
  ["contacts", "CONTACT"],
  ["recipients", "RECIPIENT"],
  ["notices", "NOTICE"],
  ["records", "RECORD"],
] as const;

export function Privacy() {
  const t = useT();
  const { duration } = useFormat();
  const state = useQuery({ queryKey: ["privacy"], queryFn: ({ signal }) => ok(api.GET("/privacy", { signal })) });
  const unfinished = state.data?.unfinishedErasures ?? 0;
  return (
    <Screen title={t("privacy.title")} description={t("privacy.about")}>
      {unfinished > 0 && <Alert color="yellow">{t("privacy.unfinished", { count: unfinished })}</Alert>}
      <Panel title={t("privacy.retention")} description={t("privacy.retentionHint")} flush>
        <Loaded query={state}>
          {({ retentionSeconds }) => (
            <ul className={kit.rows}>
              {limits.map(([name, setting]) => {
                const seconds = retentionSeconds[name];
                return (
                  <Setting key={name} title={t(`privacy.limits.${name}`)} detail={`FLOWAI_${setting}_RETENTION`}>
                    <Text c={seconds ? undefined : "dimmed"} className="tabular">
                      {seconds ? duration(seconds * 1000) : t("privacy.forever")}
                    </Text>
                  </Setting>
                );
              })}
            </ul>
          )}
        </Loaded>
      </Panel>
    </Screen>
  );
}
