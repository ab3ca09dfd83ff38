import { Alert, Button, Group, Select, SimpleGrid, Stack, Text } from "@mantine/core";
import { IconFileSpreadsheet } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { isProblem, Problem, problemMessage } from "../api";
import { useFormat, useLanguage } from "../i18n";
import { DropZone } from "../kit/DropZone";
import classes from "./lists.module.css";
import { Meter } from "./Meter";
import { ReportView } from "./ReportView";
import { type ListFile, type ListReport, maxListBytes, sendList } from "./send";
import { useT } from "./texts";

const regions = "BR PT AR BO CL CO EC MX PE PY UY VE US CA ES GB DE FR IT AO MZ IN ID".split(" ");

interface Props {
  /** Makes the import, as in `(list) => sendList("/campaigns/1/recipients", list)`. */
  importList(list: ListFile): Promise<unknown>;
  /** The country of phones without a code. If it is not given, the user chooses. */
  defaultRegion?: string;
  /** Questions to ask once the columns are known. */
  children?(preview: ListReport): ReactNode;
  /** Holds the import back until they are answered. */
  disabled?: boolean;
  /** How much of the file the server has imported, from 0 to 1, if that is known. */
  progress?: number;
  onImported?(report: ListReport): void;
}

/** Takes a CSV or XLSX file, shows what it holds, and imports it when the user agrees. */
export function ListUpload({ importList, defaultRegion, children, disabled, progress, onImported }: Props) {
  const t = useT();
  const { number, bytes } = useFormat();
  const [list, setList] = useState<ListFile>();
  const [sent, setSent] = useState(0);
  const reading = useRef<AbortController>(null);
  useEffect(() => () => reading.current?.abort(), []);
  const preview = useMutation({
    async mutationFn(chosen: ListFile) {
      // A browser shows a refusal in the middle of an upload as a broken connection.
      if (chosen.file.size > maxListBytes) throw new Problem(413, { type: "urn:flowai:list-too-large" });
      return sendList<ListReport>("/lists/preview", {
        ...chosen,
        onProgress: setSent,
        signal: reading.current?.signal,
      });
    },
    meta: { inline: true },
  });
  const run = useMutation({
    mutationFn: (chosen: ListFile) => importList({ ...chosen, onProgress: setSent }),
    onMutate: () => setSent(0),
    onSuccess: () => preview.data && onImported?.(preview.data),
    meta: { inline: true },
  });
  function choose(next?: ListFile) {
    reading.current?.abort();
    reading.current = new AbortController();
    setList(next);
    setSent(0);
    run.reset();
    if (next) preview.mutate(next);
  }
  if (!list)
    return (
      <DropZone
        accept=".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods"
        title={t("drop.title")}
        hint={t("drop.hint")}
        onFile={(file) => choose({ file, query: { defaultRegion: defaultRegion ?? "BR" } })}
      />
    );

  const report = preview.data;
  const error = preview.error ?? run.error;
  const settled = run.isPending || run.isSuccess;
  return (
    <Stack>
      <Group gap="xs" wrap="nowrap">
        <IconFileSpreadsheet size={18} color="var(--accent)" style={{ flex: "none" }} aria-hidden />
        <Text fw={560} truncate>
          {list.file.name}
        </Text>
        <Text fz="xs" c="dimmed" flex="none">
          {bytes(list.file.size)}
        </Text>
        <Button variant="subtle" size="xs" ml="auto" flex="none" disabled={run.isPending} onClick={() => choose()}>
          {t("upload.another")}
        </Button>
      </Group>
      {report && !settled && (
        <Reading
          report={report}
          query={list.query}
          asksRegion={!defaultRegion}
          onChange={(query) => choose({ ...list, query })}
        />
      )}
      {report?.phoneColumn && <ReportView report={report} list={list} />}
      {report && report.accepted > 0 && !settled && children?.(report)}
      <Stack gap="sm" className={classes.outcome}>
        {error && <Refusal error={error} />}
        {(preview.isPending || run.isPending) &&
          (sent < 1 ? (
            <Meter label={t("upload.sending")} share={sent} />
          ) : (
            <Meter
              label={t(run.isPending ? "upload.importing" : "upload.reading")}
              share={run.isPending ? progress : undefined}
            />
          ))}
        {run.isSuccess && <Alert color="green">{t("upload.done")}</Alert>}
        {report && !settled && (
          <Group justify="flex-end">
            <Button disabled={disabled || report.accepted === 0} onClick={() => run.mutate(list)}>
              {t("upload.import", { count: report.accepted, rows: number(report.accepted) })}
            </Button>
          </Group>
        )}
      </Stack>
    </Stack>
  );
}

interface ReadingProps {
  report: ListReport;
  query: ListFile["query"];
  asksRegion: boolean;
  onChange(query: ListFile["query"]): void;
}

function Reading({ report, query, asksRegion, onChange }: ReadingProps) {
  const t = useT();
  const countries = new Intl.DisplayNames(useLanguage(), { type: "region" });
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
      {report.sheets && report.sheets.length > 1 && (
        <Select
          label={t("upload.sheet")}
          data={report.sheets}
          value={report.sheet}
          onChange={(sheet) => sheet && onChange({ defaultRegion: query.defaultRegion, sheet })}
        />
      )}
      <Select
        label={t("upload.phoneColumn")}
        data={report.columns.map(({ key, header }) => ({ value: key, label: header || key }))}
        value={report.phoneColumn || null}
        error={!report.phoneColumn && t("upload.choosePhones")}
        onChange={(phoneColumn) => phoneColumn && onChange({ ...query, phoneColumn })}
      />
      {asksRegion && (
        <Select
          label={t("upload.region")}
          data={regions.map((value) => ({ value, label: countries.of(value) ?? value }))}
          value={query.defaultRegion}
          onChange={(defaultRegion) => defaultRegion && onChange({ ...query, defaultRegion })}
        />
      )}
    </SimpleGrid>
  );
}

/** The advice in the user's language, over the server's words, which name the line. */
function Refusal({ error }: { error: unknown }) {
  const advice = problemMessage(error);
  const detail = isProblem(error) && error.reason?.startsWith("list-") && error.detail;
  return (
    <Alert color="red">
      {advice}
      {detail && detail.toLowerCase() !== advice.toLowerCase() && (
        <Text fz="xs" c="dimmed" mt={4} lang="en">
          {detail}
        </Text>
      )}
    </Alert>
  );
}
