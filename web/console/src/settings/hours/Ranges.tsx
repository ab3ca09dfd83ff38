import { ActionIcon, Group, Stack, Text, TextInput } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { RemoveButton } from "../../kit/RemoveButton";
import { useT } from "../texts";
import { type Range, workingDay } from "./calendar";
import classes from "./hours.module.css";

interface Props {
  /** Tells these inputs from those of other days. */
  day: string;
  ranges: Range[];
  onChange(ranges: Range[]): void;
}

function following(last?: Range): Range {
  const hour = Number.parseInt(last?.to ?? "", 10);
  const later = (hours: number) => `${String((hour + hours) % 24).padStart(2, "0")}:00`;
  return Number.isNaN(hour) ? workingDay : { from: later(1), to: later(4) };
}

/** The times at which one day is open. */
export function Ranges({ day, ranges, onChange }: Props) {
  const t = useT();
  const add = (
    <ActionIcon
      aria-label={t("hours.addRange", { day })}
      title={t("hours.addRange", { day })}
      onClick={() => onChange([...ranges, following(ranges.at(-1))])}
    >
      <IconPlus size={16} aria-hidden />
    </ActionIcon>
  );
  if (ranges.length === 0) {
    return (
      <Group gap={6} mih={36}>
        <Text c="dimmed">{t("hours.closed")}</Text>
        {add}
      </Group>
    );
  }
  return (
    <Stack gap={6}>
      {ranges.map((range, index) => {
        const time = (end: keyof Range) => (
          <TextInput
            type="time"
            className={classes.time}
            aria-label={t(`hours.${end}`, { day })}
            value={range[end]}
            onChange={(event) => onChange(ranges.with(index, { ...range, [end]: event.target.value }))}
          />
        );
        return (
          <Group key={index} gap={6}>
            {time("from")}
            <Text c="dimmed" aria-hidden>
              –
            </Text>
            {time("to")}
            {index === 0 ? (
              add
            ) : (
              <RemoveButton
                label={t("hours.removeRange", { day })}
                onClick={() => onChange(ranges.toSpliced(index, 1))}
              />
            )}
            {range.to > "00:00" && range.to < range.from && (
              <Text c="dimmed" fz="xs">
                {t("hours.overnight")}
              </Text>
            )}
          </Group>
        );
      })}
    </Stack>
  );
}
