import { Button, Group, Stack, Table, Tabs, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useFormat } from "../i18n";
import classes from "./lists.module.css";
import { type ListFile, type ListReport, saveRejections } from "./send";
import { useT } from "./texts";

/** What a list holds: its counts, its first rows, and those that are left out. */
export function ReportView({ report, list }: { report: ListReport; list: ListFile }) {
  const t = useT();
  const { number } = useFormat();
  const leftOut = report.rejected + report.duplicates;
  return (
    <Stack gap="sm">
      <dl className={classes.counts}>
        {(["accepted", "duplicates", "rejected"] as const).map((count) => (
          <div key={count} data-count={report[count] > 0 ? count : undefined}>
            <dt>{t(`report.${count}`)}</dt>
            <dd className="tabular">{number(report[count])}</dd>
          </div>
        ))}
      </dl>
      <Tabs defaultValue={report.accepted > 0 ? "sample" : "leftOut"}>
        <Tabs.List>
          {report.accepted > 0 && <Tabs.Tab value="sample">{t("report.sample")}</Tabs.Tab>}
          {leftOut > 0 && <Tabs.Tab value="leftOut">{t("report.leftOut", { rows: number(leftOut) })}</Tabs.Tab>}
        </Tabs.List>
        <Tabs.Panel value="sample">
          <Sample report={report} />
        </Tabs.Panel>
        <Tabs.Panel value="leftOut">
          <Rejections report={report} list={list} />
        </Tabs.Panel>
      </Tabs>
    </Stack>
  );
}

function Sample({ report }: { report: ListReport }) {
  const t = useT();
  return (
    <Table.ScrollContainer minWidth={0} maxHeight={220} type="native">
      <Table stickyHeader className={classes.sample} aria-label={t("report.sample")}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={56}>{t("report.line")}</Table.Th>
            {report.columns.map(({ key, header }) => (
              <Table.Th key={key}>{header || key}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {report.sample.map(({ line, phone, values }) => (
            <Table.Tr key={line} className="tabular">
              <Table.Td c="dimmed">{line}</Table.Td>
              {report.columns.map(({ key }, i) => (
                <Table.Td key={key} title={values[i]}>
                  {key === report.phoneColumn ? `+${phone}` : values[i]}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}

function Rejections({ report, list }: { report: ListReport; list: ListFile }) {
  const t = useT();
  const save = useMutation({ mutationFn: () => saveRejections(list, t("report.filename")) });
  const shown = report.rejections.length;
  return (
    <>
      <Table.ScrollContainer minWidth={420} maxHeight={220} type="native">
        <Table stickyHeader fz={13} aria-label={t("report.rejections")}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th w={56}>{t("report.line")}</Table.Th>
              <Table.Th w={150}>{t("report.phone")}</Table.Th>
              <Table.Th>{t("report.reason")}</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {report.rejections.map(({ line, value, reason, firstLine }) => (
              <Table.Tr key={line} className="tabular">
                <Table.Td c="dimmed">{line}</Table.Td>
                <Table.Td style={{ overflowWrap: "anywhere" }}>{value}</Table.Td>
                <Table.Td>
                  {t(`reasons.${reason === "duplicate" && !firstLine ? "earlier" : reason}`, { line: firstLine ?? 0 })}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      <Group gap="xs" mt="xs">
        <Button
          variant="default"
          size="xs"
          leftSection={<IconDownload size={16} aria-hidden />}
          loading={save.isPending}
          onClick={() => save.mutate()}
        >
          {t("report.download")}
        </Button>
        {shown < report.rejected + report.duplicates && (
          <Text fz="xs" c="dimmed">
            {t("report.onlyFirst", { shown })}
          </Text>
        )}
      </Group>
    </>
  );
}
