import { NumberInput, type NumberInputProps } from "@mantine/core";
import { useLanguage } from "../i18n";

/** A number with the decimal mark of the user's language. While it is typed, as in "0.", its value is a text. */
export function DecimalInput(props: NumberInputProps) {
  const decimalSeparator = useLanguage() === "pt" ? "," : ".";
  return <NumberInput hideControls allowNegative={false} {...{ decimalSeparator }} {...props} />;
}

export function DollarInput(props: NumberInputProps) {
  return <DecimalInput leftSection="US$" leftSectionWidth={44} {...props} />;
}

export type Decimal = number | string;

/** What is sent for a DecimalInput. An empty one stays empty, and so is left out. */
export function decimal(value: Decimal): Decimal {
  return value === "" ? value : Number(value);
}
