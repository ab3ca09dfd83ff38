import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./figures.module.css";

/** The few numbers at the top of a page. */
export function Figures({ children }: { children: ReactNode }) {
  return <dl className={classes.headline}>{children}</dl>;
}

export function Figure({
  label,
  value,
  bad,
  children,
}: {
  label: string;
  value: string;
  bad?: boolean;
  children?: ReactNode;
}) {
  return (
    <div>
      <Text component="dt" fz="xs" c="dimmed">
        {label}
      </Text>
      <dd>
        <Text fz="xl" fw={600} c={bad ? "var(--bad)" : undefined} className="tabular">
          {value}
        </Text>
        {children}
      </dd>
    </div>
  );
}
