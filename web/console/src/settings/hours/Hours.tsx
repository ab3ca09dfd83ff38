import { Select } from "@mantine/core";
import { useMemo } from "react";
import { Fields, Pair } from "../../kit/Editor";
import { facts, fold } from "../../kit/text";
import type { Form } from "../../kit/useEditing";
import { NameInput } from "../../resources/NameInput";
import { ResourceEditor } from "../../resources/ResourceEditor";
import { ResourceSection } from "../../resources/ResourceSection";
import { useT } from "../texts";
import { blankHours, checkHours, type HoursValues, newHours, readHours, summarize, writeHours } from "./calendar";
import { Exceptions } from "./Exceptions";
import { Week } from "./Week";

const spaced = (zone: string) => zone.replaceAll("_", " ");

export function Hours() {
  const t = useT();
  return (
    <ResourceSection
      section="hours"
      kind="Hours"
      row={({ name, spec }) => ({
        title: name,
        detail: facts(
          ...summarize(spec),
          spec.holidays && t("hours.holidayCount", { count: spec.holidays.length }),
          spaced(spec.timezone),
        ),
      })}
      editor={(editing) => (
        <ResourceEditor
          {...editing}
          blank={blankHours}
          start={readHours(editing.stored?.spec ?? newHours())}
          write={writeHours}
          check={checkHours}
        >
          {(form) => (
            <>
              <Fields>
                <Pair>
                  <NameInput form={form} isNew={!editing.stored} placeholder={t("hours.example")} />
                  <TimeZone form={form} />
                </Pair>
              </Fields>
              <Week form={form} />
              <Exceptions form={form} field="holidays" />
              <Exceptions form={form} field="special" />
            </>
          )}
        </ResourceEditor>
      )}
    />
  );
}

function TimeZone({ form }: { form: Form<HoursValues> }) {
  const t = useT();
  const chosen = form.values.timezone;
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
      label={t("hours.timezone")}
      description={t("hours.timezoneHint")}
      searchable
      allowDeselect={false}
      limit={50}
      nothingFoundMessage={t("list.noMatch")}
      data={zones}
      filter={({ search, limit }) => zones.filter(({ label }) => fold(label).includes(fold(search))).slice(0, limit)}
      {...form.getInputProps("timezone")}
    />
  );
}
