import { Anchor, Table, Text } from "@mantine/core";
import { useFormat } from "../../i18n";
import { Panel } from "../../ui";
import { streamName } from "../names";
import { useT } from "../texts";
import classes from "./map.module.css";
import { StateBadge } from "./StateBadge";
import type { Group } from "./survey";
import { useWording } from "./wording";

const figures = ["rate", "lag", "pending", "oldest", "consumers"] as const;

export function GroupTable({ groups, open }: { groups: Group[]; open(name: string): void }) {
  const t = useT();
  const format = useFormat();
  const words = useWording();
  const cells = (group: Group): Record<(typeof figures)[number], [text: string, amount?: number]> => ({
    rate: [words.rate(group.rate), group.rate],
    lag: [words.lag(group), group.lag],
    pending: [format.number(group.pending), group.pending],
    oldest: [words.oldest(group), group.unfinished],
    consumers: [format.number(group.consumers), group.consumers],
  });
  return (
    <Panel flush>
      <Table.ScrollContainer minWidth={0} type="native">
        <Table className={classes.table} verticalSpacing={6} aria-label={t("map.views.table")}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>
                {t("map.columns.stream")} · {t("map.columns.group")}
              </Table.Th>
              {figures.map((figure) => (
                <Table.Th key={figure} data-figure>
                  {t(`map.columns.${figure}`)}
                </Table.Th>
              ))}
              <Table.Th>{t("map.columns.role")}</Table.Th>
              <Table.Th>{t("map.columns.state")}</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {groups.map((group) => (
              <Table.Tr key={group.name} data-state={group.state}>
                <Table.Td>
                  <Anchor component="button" inherit c="inherit" ta="left" onClick={() => open(group.name)}>
                    <Text span inherit fw={560}>
                      {streamName(group.stream)}
                    </Text>{" "}
                    <Text span inherit c="dimmed">
                      {group.group}
                    </Text>
                  </Anchor>
                </Table.Td>
                {Object.entries(cells(group)).map(([figure, [text, amount]]) => (
                  <Table.Td key={figure} data-figure={amount ? "some" : "nothing"}>
                    {text}
                  </Table.Td>
                ))}
                <Table.Td>{group.roles.join(", ") || t("map.foreign")}</Table.Td>
                <Table.Td>
                  <StateBadge state={group.state} />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </Panel>
  );
}
