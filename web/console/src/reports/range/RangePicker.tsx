import { Button, Popover } from "@mantine/core";
import { DatePicker } from "@mantine/dates";
import { IconCalendar, IconChevronDown } from "@tabler/icons-react";
import { useState } from "react";
import { serverNow, useFormat } from "../../i18n";
import { TimeZoneInput } from "../../kit/TimeZoneInput";
import { useRange, useSettings } from "../api";
import classes from "../reports.module.css";
import { useT } from "../texts";
import { type Choice, presetNames, presetOf, type Range, todayIn } from "./days";

interface Props {
  choice: Choice;
  /** Gets only what changes. */
  onChange(changes: Choice): void;
}

export function useRangeText() {
  const format = useFormat();
  // Noon, without a zone, is that same day wherever the browser is.
  const date = (day: string) => format.date(`${day}T12:00`);
  return ({ from, to }: Range) => (from === to ? date(from) : `${date(from)} – ${date(to)}`);
}

export function RangePicker({ choice, onChange }: Props) {
  const t = useT();
  const rangeText = useRangeText();
  const range = useRange(choice);
  const businessZone = useSettings().data?.timezone;
  const [open, setOpen] = useState(false);
  const [firstDay, setFirstDay] = useState<string | null>(null);
  const preset = presetOf(choice);
  const label = preset ? t(`range.presets.${preset}`) : range ? rangeText(range) : "";
  const choose = (changes: Choice) => {
    onChange({ period: undefined, from: undefined, to: undefined, ...changes });
    setOpen(false);
  };
  const shown = range && !Number.isNaN(Date.parse(range.from) + Date.parse(range.to)) ? range : undefined;
  return (
    <Popover opened={open} onChange={setOpen} position="bottom-start" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button
          variant="default"
          aria-label={t("range.chosen", { label })}
          disabled={!range}
          leftSection={<IconCalendar size={16} aria-hidden />}
          rightSection={<IconChevronDown size={14} aria-hidden />}
          onClick={() => {
            setFirstDay(null);
            setOpen(!open);
          }}
        >
          {label}
        </Button>
      </Popover.Target>
      <Popover.Dropdown className={classes.picker}>
        <div className={classes.presets}>
          {presetNames.map((period) => (
            <Button
              key={period}
              size="compact-sm"
              justify="start"
              fw={500}
              variant={period === preset ? "light" : "subtle"}
              c={period === preset ? undefined : "var(--text)"}
              aria-pressed={period === preset}
              onClick={() => choose({ period })}
            >
              {t(`range.presets.${period}`)}
            </Button>
          ))}
        </div>
        <div>
          <DatePicker
            type="range"
            allowSingleDateInRange
            weekendDays={[]}
            defaultDate={shown?.to}
            maxDate={range && todayIn(range.timezone, serverNow())}
            ariaLabels={{ previousMonth: t("range.previous"), nextMonth: t("range.next") }}
            value={firstDay || !shown ? [firstDay, null] : [shown.from, shown.to]}
            onChange={([from, to]) => (from && to ? choose({ from, to }) : setFirstDay(from))}
          />
          <TimeZoneInput
            mt="xs"
            size="xs"
            description={undefined}
            comboboxProps={{ withinPortal: false }}
            value={range?.timezone}
            onChange={(zone) => onChange({ timezone: (zone !== businessZone && zone) || undefined })}
          />
        </div>
      </Popover.Dropdown>
    </Popover>
  );
}
