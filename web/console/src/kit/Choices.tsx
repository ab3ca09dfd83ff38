import { Radio, type RadioGroupProps, Text } from "@mantine/core";
import classes from "./kit.module.css";

interface Props extends Omit<RadioGroupProps, "children"> {
  options: { value: string; label: string; description: string }[];
}

/** One of a few options, each with what it means. */
export function Choices({ options, ...group }: Props) {
  return (
    <Radio.Group {...group}>
      <div className={classes.choices}>
        {options.map(({ value, label, description }) => (
          <Radio.Card key={value} value={value} className={classes.choice}>
            <Radio.Indicator size="xs" mt={3} />
            <div>
              <Text fw={560}>{label}</Text>
              <Text fz="xs" c="dimmed">
                {description}
              </Text>
            </div>
          </Radio.Card>
        ))}
      </div>
    </Radio.Group>
  );
}
