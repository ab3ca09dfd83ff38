import { Button, Group, Loader, Stack, Text } from "@mantine/core";
import { IconCircleCheckFilled, IconCircleXFilled, IconRefresh } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { api, ok, problemMessage, type Schema } from "../../api";
import { findText } from "../../i18n/texts";
import { ErrorState } from "../../ui";
import { useT } from "../texts";

export type MetaType = "whatsapp" | "instagram";
export type Probe = Schema<"ChannelProbe">;

/** What Meta says of one version of a channel. Meta is asked when a page opens, and then only on request. */
export function useCheckup({ name, version }: { name: string; version: number }) {
  return useQuery({
    queryKey: ["checkup", name, version],
    queryFn: ({ signal }) => ok(api.POST("/channels/{name}/check", { params: { path: { name } }, signal })),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    retry: false,
    meta: { still: true },
  });
}

interface Props {
  type: MetaType;
  channel: { name: string; version: number };
  /** Leads to the field that a finding is about. */
  onFix?(probe: Probe["name"]): void;
}

export function Checkup({ type, channel, onFix }: Props) {
  const t = useT();
  const { data, error, isFetching, refetch } = useCheckup(channel);
  if (isFetching) {
    return (
      <Group gap="sm" role="status" py="xs">
        <Loader size={18} />
        <Text c="dimmed">{t("checkup.asking")}</Text>
      </Group>
    );
  }
  if (error || !data) return <ErrorState error={error} onRetry={refetch} />;
  return (
    <>
      <Stack component="ul" gap="sm" m={0} p={0} aria-label={t("checkup.findings")}>
        {data.checks.map((probe) => (
          <Finding key={probe.name} type={type} probe={probe} onFix={onFix} />
        ))}
      </Stack>
      {data.ok && <Text role="status">{t("checkup.well")}</Text>}
      <Group gap="xs">
        <Button
          variant="default"
          size="xs"
          leftSection={<IconRefresh size={14} aria-hidden />}
          onClick={() => refetch()}
        >
          {t("checkup.again")}
        </Button>
        {type === "whatsapp" && data.checks.some(({ name, ok }) => name === "waba" && ok) && (
          <TemplateSync name={channel.name} />
        )}
      </Group>
    </>
  );
}

function Finding({
  type,
  probe: { name, ok, detail, found },
  onFix,
}: Pick<Props, "type" | "onFix"> & { probe: Probe }) {
  const t = useT();
  const Mark = ok ? IconCircleCheckFilled : IconCircleXFilled;
  // Then nothing is known against what was typed.
  const unreachable = !ok && detail.startsWith("Meta could not be asked");
  const remedy = unreachable ? t("checkup.unreachableRemedy") : findText(`${type}.remedies.${name}`);
  return (
    <Group component="li" gap="sm" align="flex-start" wrap="nowrap">
      <Mark size={20} color={ok ? "var(--good)" : "var(--bad)"} aria-hidden />
      <Stack gap={4} miw={0} align="flex-start" style={{ overflowWrap: "anywhere" }}>
        <Text fw={560} lh="20px">
          {unreachable ? t("checkup.unreachable") : t(`checkup.${name}.${ok ? "ok" : "bad"}`)}
        </Text>
        {!ok && <Text>{remedy}</Text>}
        {ok ? (
          found && (
            <Text c="dimmed" fz={13}>
              {found}
            </Text>
          )
        ) : (
          <Text component="details" c="dimmed" fz={13}>
            <summary style={{ cursor: "pointer" }}>{t("checkup.details")}</summary>
            <span lang="en">{detail}</span>
          </Text>
        )}
        {!ok && !unreachable && onFix && name !== "subscription" && (
          <Button variant="light" size="xs" mt={4} onClick={() => onFix(name)}>
            {t(name === "token" ? "checkup.fixToken" : "checkup.fixID")}
          </Button>
        )}
      </Stack>
    </Group>
  );
}

function TemplateSync({ name }: { name: string }) {
  const t = useT();
  const sync = useMutation({
    mutationFn: () => ok(api.POST("/channels/{name}/templates/sync", { params: { path: { name } } })),
    meta: { inline: true },
  });
  return (
    <>
      <Button variant="default" size="xs" loading={sync.isPending} onClick={() => sync.mutate()}>
        {t("checkup.sync")}
      </Button>
      <Text role="status" fz={13} c={sync.error ? "var(--bad)" : "dimmed"}>
        {sync.error
          ? problemMessage(sync.error)
          : sync.data
            ? t("checkup.synced", { count: sync.data.synced })
            : t("checkup.syncHint")}
      </Text>
    </>
  );
}
