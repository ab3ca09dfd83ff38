import { Group, Input, NativeSelect, NumberInput } from "@mantine/core";
import { type ReactNode, useId, useState } from "react";
import { texts, useT } from "./texts";

const millisecondsIn = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1_000, ms: 1 };
const units = ["s", "m", "h", "d"] as const;
type Unit = (typeof units)[number];

/** Of a span as the API writes it, such as 1h30m. */
export function milliseconds(span: string): number {
  const parts = [...span.matchAll(/([\d.]+)(ms|[dhms])/g)];
  return parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * millisecondsIn[unit as Unit], 0);
}

function split(span: string, usual: Unit): { amount: number | string; unit: Unit } {
  const total = milliseconds(span);
  if (total === 0) return { amount: span && 0, unit: usual };
  const unit = units.findLast((unit) => total % millisecondsIn[unit] === 0) ?? "s";
  return { amount: total / millisecondsIn[unit], unit };
}

export function checkDuration(span = "") {
  const total = milliseconds(span);
  return span !== "" && (total === 0 || total > 366 * millisecondsIn.d) && texts("faults.duration");
}

interface Props {
  label: string;
  description?: string;
  /** What an empty field means. */
  placeholder: string;
  /** The unit of an empty field. */
  usual?: Unit;
  /** Allows part of a second. */
  fractions?: boolean;
  value?: string;
  onChange(span: string): void;
  error?: ReactNode;
}

/** An amount and a unit. A span that is not touched stays as it was written. */
export function DurationInput(props: Props) {
  const { label, description, placeholder, usual = "m", fractions, value = "", onChange, error } = props;
  const t = useT();
  const id = useId();
  const [{ amount, unit }, setParts] = useState(() => split(value, usual));
  const change = (amount: number | string, unit: Unit) => {
    setParts({ amount, unit });
    onChange(amount === "" ? "" : `${amount}${unit}`);
  };
  return (
    <Input.Wrapper {...{ id, label, description, error }}>
      <Group gap={6} mt={description ? 5 : undefined} mb={error ? 5 : 0} wrap="nowrap" maw={380}>
        <NumberInput
          id={id}
          flex={1}
          hideControls
          allowNegative={false}
          allowDecimal={(fractions && unit === "s") || !Number.isInteger(Number(amount))}
          placeholder={placeholder}
          error={Boolean(error)}
          value={amount}
          onChange={(amount) => change(amount, unit)}
        />
        <NativeSelect
          w={124}
          aria-label={t("fields.unitOf", { label })}
          data={units.map((value) => ({ value, label: t(`units.${value}`) }))}
          value={unit}
          onChange={(event) => change(amount, event.target.value as Unit)}
        />
      </Group>
    </Input.Wrapper>
  );
}
