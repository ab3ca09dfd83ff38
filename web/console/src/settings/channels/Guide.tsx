import { List, Text } from "@mantine/core";
import kit from "../../kit/kit.module.css";
import { useT } from "../texts";
import type { MetaType } from "./Checkup";

/** Where to click at Meta. The text has a step to a line. */
export function Guide({
  type,
  topic,
  folded,
}: {
  type: MetaType;
  topic: "ids" | "secrets" | "webhook";
  folded?: boolean;
}) {
  const t = useT();
  return (
    <details className={kit.well} open={!folded}>
      <Text component="summary" fw={560} display="list-item" style={{ cursor: "pointer" }}>
        {t(`meta.guides.${topic}`)}
      </Text>
      <List type="ordered" spacing={4} mt={6} fz={13} style={{ overflowWrap: "anywhere" }}>
        {t(`${type}.guides.${topic}`)
          .split("\n")
          .map((step) => (
            <List.Item key={step}>{step}</List.Item>
          ))}
      </List>
    </details>
  );
}
