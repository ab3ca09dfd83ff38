import { Badge, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useMemo, useState } from "react";
import { RowsSkeleton } from "../../ui";
import { compare, type Difference } from "../model/compare";
import type { Definition } from "../model/definition";
import { useT } from "../texts";
import classes from "./versions.module.css";

interface Props {
  /** Either is left out while it is being read. */
  before?: Definition;
  after?: Definition;
}

const colors = { added: "green", removed: "red", changed: "yellow" };
const firstShown = 40;

/** What differs between two versions of a flow, block by block. */
export function Changes({ before, after }: Props) {
  const t = useT();
  const [all, setAll] = useState(false);
  const comparison = useMemo(() => before && after && compare(before, after), [before, after]);
  if (!comparison) return <RowsSkeleton rows={2} />;
  const { differences, moved } = comparison;
  return (
    <Stack gap="xs">
      {differences.slice(0, all ? undefined : firstShown).map((difference) => (
        <Entry key={`${difference.block === undefined} ${difference.block}`} {...difference} />
      ))}
      {!all && differences.length > firstShown && (
        <Button variant="subtle" onClick={() => setAll(true)}>
          {t("changes.showAll", { count: differences.length })}
        </Button>
      )}
      {moved > 0 && <Text c="dimmed">{t("changes.moved", { count: moved })}</Text>}
      {moved + differences.length === 0 && <Text c="dimmed">{t("changes.none")}</Text>}
    </Stack>
  );
}

function Entry({ block, title, kind, facts }: Difference) {
  const t = useT();
  const label = (fields: string[]) =>
    fields
      .filter((field, i) => i > 0 || field !== "actions")
      .map((field) => t(`fields.${field as "text"}`, { defaultValue: field }))
      .join(" › ");
  return (
    <details className={classes.difference} open={kind === "changed"}>
      <summary>
        <Group gap="xs" display="inline-flex">
          <Text fw={560}>{title || block || t("panels.settings")}</Text>
          <Badge color={colors[kind]}>{t(`changes.${kind}`)}</Badge>
        </Group>
      </summary>
      {facts.map(({ fields, value, added }, i) => {
        const Line = added ? "ins" : "del";
        return (
          <Line key={i}>
            <span>{label(fields)}</span> {value}
          </Line>
        );
      })}
    </details>
  );
}

export function ChangesDialog({ title, onClose, ...versions }: Props & { title: string; onClose(): void }) {
  const t = useT();
  return (
    <Modal opened size="lg" title={title} onClose={onClose} closeButtonProps={{ "aria-label": t("panels.close") }}>
      <Changes {...versions} />
    </Modal>
  );
}
