import { Select, type SelectProps } from "@mantine/core";
import { useMemo } from "react";
import { fold } from "./text";
import { useT } from "./texts";

export const spaced = (zone: string) => zone.replaceAll("_", " ");

export function TimeZoneInput(props: SelectProps) {
  const t = useT();
  const chosen = props.value ?? "UTC";
  const zones = useMemo(
    () =>
      [...new Set([chosen, "UTC", ...Intl.supportedValuesOf("timeZone")])].map((value) => ({
        value,
        label: spaced(value),
      })),
    [chosen],
  );
  return (
    <Select
      label={t("fields.timezone")}
      description={t("fields.timezoneHint")}
      searchable
      allowDeselect={false}
      limit={50}
      nothingFoundMessage={t("list.noMatch")}
      data={zones}
      filter={({ search, limit }) => zones.filter(({ label }) => fold(label).includes(fold(search))).slice(0, limit)}
      {...props}
    />
  );
}
