import { Group, NativeSelect, NumberInput, Stack, Switch, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { api, ok } from "../../api";
import { Pair } from "../../kit/Editor";
import { TimeZoneInput } from "../../kit/TimeZoneInput";
import { Panel } from "../../ui";
import { useT } from "../texts";
import type { PartProps } from "./TemplateFields";

export const defaultZone = "America/Sao_Paulo";

/** When the campaign sends, whom it spares, and what answers a reply. */
export function Rules({ settings, change, started }: PartProps & { started: boolean }) {
  const t = useT();
  const flows = useQuery({ queryKey: ["campaigns", "flows"], queryFn: () => ok(api.GET("/campaigns/flows")) });
  const { quietHours, flow } = settings;
  return (
    <Panel title={t("rules.title")}>
      <Stack>
        <Pair>
          <TextInput
            type="datetime-local"
            label={t("rules.startAt")}
            description={t("rules.startAtHint")}
            disabled={started}
            value={settings.startAt?.slice(0, 16) ?? ""}
            onChange={(event) => change({ startAt: event.target.value || undefined })}
          />
          <TimeZoneInput
            value={settings.timezone ?? defaultZone}
            onChange={(timezone) => timezone && change({ timezone })}
          />
        </Pair>
        <Pair>
          <NativeSelect
            label={t("rules.flow")}
            description={t("rules.flowHint")}
            data={[
              { value: "", label: t("rules.usualFlow") },
              ...new Set([...(flows.data?.items ?? []), ...(flow ? [flow] : [])]),
            ]}
            value={flow ?? ""}
            onChange={(event) => change({ flow: event.target.value || undefined })}
          />
          <NumberInput
            label={t("rules.reserve")}
            description={t("rules.reserveHint")}
            min={0}
            max={90}
            suffix="%"
            allowDecimal={false}
            placeholder="10%"
            value={settings.reservePercent ?? ""}
            onChange={(value) => change({ reservePercent: value === "" ? undefined : Number(value) })}
          />
        </Pair>
        <Switch
          label={t("rules.quiet")}
          description={t("rules.quietHint")}
          checked={!!quietHours}
          onChange={(event) =>
            change({ quietHours: event.target.checked ? { from: "21:00", to: "08:00" } : undefined })
          }
        />
        {quietHours && (
          <Group gap="sm" ml={{ xs: 50 }}>
            {(["from", "to"] as const).map((end) => (
              <TextInput
                key={end}
                type="time"
                label={t(`rules.${end}`)}
                value={quietHours[end]}
                onChange={(event) => change({ quietHours: { ...quietHours, [end]: event.target.value } })}
              />
            ))}
          </Group>
        )}
        <Switch
          label={t("rules.consent")}
          description={t("rules.consentHint")}
          checked={!!settings.requireConsent}
          onChange={(event) => change({ requireConsent: event.target.checked || undefined })}
        />
      </Stack>
    </Panel>
  );
}
