import { Alert, Box, Button, Text } from "@mantine/core";
import { IconAlertTriangle, IconInfoCircle } from "@tabler/icons-react";
import { useState } from "react";
import kit from "../../kit/kit.module.css";
import { facts } from "../../kit/text";
import { Panel } from "../../ui";
import type { Report } from "./api";
import classes from "./importing.module.css";
import { useT } from "./texts";

const shownAtFirst = 6;

export function Findings({ report: { findings } }: { report: Report }) {
  const t = useT();
  if (findings.length === 0)
    return (
      <Alert color="green" role="note">
        {t("findings.none")}
      </Alert>
    );
  return (
    <>
      <List sort="todo" findings={findings.filter(({ advice }) => advice)} />
      <List sort="notes" findings={findings.filter(({ advice }) => !advice)} />
    </>
  );
}

function List({ sort, findings }: { sort: "todo" | "notes"; findings: Report["findings"] }) {
  const t = useT();
  const [all, setAll] = useState(false);
  if (findings.length === 0) return null;
  const [Icon, color] = sort === "todo" ? [IconAlertTriangle, "var(--warn)"] : [IconInfoCircle, "var(--muted)"];
  return (
    <Panel flush title={t(`findings.${sort}`)} description={t(`findings.${sort}About`)}>
      <ul className={`${kit.rows} ${classes.list}`}>
        {findings.slice(0, all ? undefined : shownAtFirst).map((finding) => {
          const { file, place, flow, block, problem, advice } = finding;
          return (
            <li key={JSON.stringify(finding)} className={kit.row}>
              <Icon size={16} color={color} className={classes.mark} aria-hidden />
              <Box miw={0}>
                <Text>
                  {problem} {advice && <strong>{advice}</strong>}
                </Text>
                <Text c="dimmed" fz="xs">
                  {facts(
                    [flow, block].filter(Boolean).join(" › "),
                    place ? t("findings.where", { file, place }) : file,
                  )}
                </Text>
              </Box>
            </li>
          );
        })}
      </ul>
      {!all && findings.length > shownAtFirst && (
        <Button variant="subtle" size="xs" m="xs" onClick={() => setAll(true)}>
          {t("findings.more", { count: findings.length })}
        </Button>
      )}
    </Panel>
  );
}
