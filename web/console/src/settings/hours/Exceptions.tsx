import { Button, Checkbox, Group, Input, TextInput } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { RemoveButton } from "../../kit/RemoveButton";
import type { Form } from "../../kit/useEditing";
import { Panel } from "../../ui";
import { useT } from "../texts";
import { type Exception, exception, type HoursValues, writeDate } from "./calendar";
import classes from "./hours.module.css";
import { Ranges } from "./Ranges";

// Those that move with Easter are left to the user.
const brazilianHolidays = ["01-01", "04-21", "05-01", "09-07", "10-12", "11-02", "11-15", "11-20", "12-25"];

/** Holidays, or days with times of their own. */
export function Exceptions({ form, field }: { form: Form<HoursValues>; field: "holidays" | "special" }) {
  const t = useT();
  const list = form.values[field];
  const set = (list: Exception[]) => form.setFieldValue(field, list);
  const taken = [...form.values.holidays, ...form.values.special].map(writeDate);
  const national = brazilianHolidays.filter((date) => !taken.includes(date));
  const fresh = () => exception("", field === "special" ? [{ from: "09:00", to: "13:00" }] : []);
  return (
    <Panel flush title={t(`hours.${field}.title`)} description={t(`hours.${field}.hint`)}>
      {list.map((day, index) => {
        const name = t(`hours.${field}.numbered`, { number: index + 1 });
        const change = (part: Partial<Exception>) => set(list.with(index, { ...day, ...part }));
        return (
          <div key={day.key} className={classes.day} data-removable>
            <Group gap="sm" wrap="nowrap">
              <TextInput
                type="date"
                w={156}
                max="9999-12-31"
                aria-label={name}
                value={day.date}
                onChange={(event) => change({ date: event.target.value })}
              />
              <Checkbox
                label={t("hours.yearly")}
                aria-label={`${t("hours.yearly")}: ${name}`}
                checked={day.yearly}
                onChange={(event) => change({ yearly: event.target.checked })}
              />
            </Group>
            {field === "special" && <Ranges day={name} ranges={day.ranges} onChange={(ranges) => change({ ranges })} />}
            <div className={classes.remove}>
              <RemoveButton label={t("fields.remove", { name })} onClick={() => set(list.toSpliced(index, 1))} />
            </div>
          </div>
        );
      })}
      {form.errors[field] && (
        <Input.Error px="md" pt="sm">
          {form.errors[field]}
        </Input.Error>
      )}
      <Group gap="xs" px="md" py="sm">
        <Button
          variant="default"
          size="xs"
          leftSection={<IconPlus size={14} aria-hidden />}
          onClick={() => set([...list, fresh()])}
        >
          {t(`hours.${field}.add`)}
        </Button>
        {field === "holidays" && national.length > 0 && (
          <Button variant="subtle" size="xs" onClick={() => set([...list, ...national.map((date) => exception(date))])}>
            {t("hours.addBrazilian")}
          </Button>
        )}
      </Group>
    </Panel>
  );
}
