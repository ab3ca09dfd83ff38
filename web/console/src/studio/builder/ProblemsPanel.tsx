import { Text, UnstyledButton } from "@mantine/core";
import { IconAlertCircle, IconAlertTriangle, IconCircleCheck, IconFlag } from "@tabler/icons-react";
import { EmptyState } from "../../ui";
import { useT } from "../texts";
import classes from "./builder.module.css";
import { blockOf } from "./findings";
import { type Finding, useStudio, useStudioStore } from "./store";

export function ProblemsPanel() {
  const t = useT();
  const findings = useStudio((studio) => studio.findings);
  if (findings.length === 0)
    return <EmptyState icon={IconCircleCheck} title={t("review.none")} description={t("review.noneHint")} />;
  return (
    <div className={classes.scroll}>
      <Text c="dimmed" fz={13} px="md" py="sm">
        {t("review.hint")}
      </Text>
      <ul className={classes.list}>
        {findings
          .toSorted((a, b) => a.level.localeCompare(b.level))
          .map((finding) => (
            <Problem key={`${finding.path} ${finding.message}`} {...finding} />
          ))}
      </ul>
    </div>
  );
}

function Problem(finding: Finding) {
  const t = useT();
  const store = useStudioStore();
  const block = blockOf(finding);
  const title = useStudio(({ definition }) =>
    block === undefined ? undefined : definition.blocks[block]?.title || block,
  );
  const serious = finding.level === "error";
  const Mark = serious ? IconAlertCircle : finding.path.includes("todo") ? IconFlag : IconAlertTriangle;
  const go = (name: string) => {
    store.getState().select([name]);
    store.getState().reveal(name);
  };
  return (
    <li>
      <UnstyledButton className={classes.item} disabled={block === undefined} onClick={() => block && go(block)}>
        <Mark
          size={18}
          color={serious ? "var(--bad)" : "var(--warn)"}
          role="img"
          aria-label={t(`review.${finding.level}`)}
        />
        <span>
          <Text component="span" display="block" fw={560}>
            {title ?? t("panels.settings")}
          </Text>
          {finding.message}
        </span>
      </UnstyledButton>
    </li>
  );
}
