import { Button, Input, Switch, Text } from "@mantine/core";
import type { Form } from "../../kit/useEditing";
import { Panel } from "../../ui";
import { useT } from "../texts";
import { type Day, days, type HoursValues, type Range, workingDay } from "./calendar";
import classes from "./hours.module.css";
import { Ranges } from "./Ranges";

export function Week({ form }: { form: Form<HoursValues> }) {
  const t = useT();
  const { weekly } = form.values;
  const open = days.filter((day) => weekly[day].length > 0);
  const [first] = open;
  const model = first ? weekly[first] : [workingDay];
  const set = (day: Day, ranges: Range[]) => {
    form.setFieldValue(`weekly.${day}`, ranges);
    form.clearFieldError("weekly");
  };
  const copy = first && open.length > 1 && (
    <Button
      variant="default"
      size="xs"
      onClick={() => {
        for (const day of open) set(day, model);
      }}
    >
      {t("hours.copyFirst", { day: t(`hours.days.${first}`) })}
    </Button>
  );
  return (
    <Panel flush title={t("hours.week")} description={t("hours.weekHint")} actions={copy}>
      {days.map((day) => (
        <div key={day} className={classes.day}>
          <Switch
            className={classes.name}
            label={t(`hours.days.${day}`)}
            checked={open.includes(day)}
            onChange={(event) => set(day, event.target.checked ? model : [])}
          />
          {open.includes(day) ? (
            <Input.Wrapper error={form.errors[`weekly.${day}`]} errorProps={{ mt: 4 }}>
              <Ranges day={t(`hours.days.${day}`)} ranges={weekly[day]} onChange={(ranges) => set(day, ranges)} />
            </Input.Wrapper>
          ) : (
            <Text c="dimmed" lh="36px">
              {t("hours.closed")}
            </Text>
          )}
        </div>
      ))}
      {form.errors.weekly && (
        <Input.Error px="md" pb="sm">
          {form.errors.weekly}
        </Input.Error>
      )}
    </Panel>
  );
}
