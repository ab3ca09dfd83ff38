import { Fields, Pair } from "../../kit/Editor";
import { spaced, TimeZoneInput } from "../../kit/TimeZoneInput";
import { facts } from "../../kit/text";
import { NameInput } from "../../resources/NameInput";
import { ResourceEditor } from "../../resources/ResourceEditor";
import { ResourceSection } from "../../resources/ResourceSection";
import { useT } from "../texts";
import { blankHours, checkHours, newHours, readHours, summarize, writeHours } from "./calendar";
import { Exceptions } from "./Exceptions";
import { Week } from "./Week";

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
                  <TimeZoneInput {...form.getInputProps("timezone")} />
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
