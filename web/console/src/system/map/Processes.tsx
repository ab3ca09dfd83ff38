import { Table } from "@mantine/core";
import { useFormat } from "../../i18n";
import { Panel } from "../../ui";
import { useT } from "../texts";
import classes from "./map.module.css";
import type { Survey } from "./survey";

export function Processes({ survey: { processes, at } }: { survey: Survey }) {
  const t = useT();
  const format = useFormat();
  return (
    <Panel flush title={t("map.processes.title")}>
      <Table.ScrollContainer minWidth={640} type="native">
        <Table className={classes.table}>
          <Table.Thead>
            <Table.Tr>
              {(["host", "pid", "roles", "version", "up"] as const).map((column) => (
                <Table.Th key={column}>{t(`map.processes.${column}`)}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {processes.map(({ id, host, pid, roles, version, since }) => (
              <Table.Tr key={id}>
                <Table.Td fw={560}>{host}</Table.Td>
                <Table.Td>{pid}</Table.Td>
                <Table.Td style={{ whiteSpace: "normal" }}>{roles.join(", ")}</Table.Td>
                <Table.Td>{version}</Table.Td>
                <Table.Td title={format.dateTime(since)}>
                  {format.duration(Date.parse(at) - Date.parse(since))}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </Panel>
  );
}
