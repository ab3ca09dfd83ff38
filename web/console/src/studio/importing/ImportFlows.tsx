import { Alert, Button, Group, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { isProblem, problemMessage } from "../../api";
import { useFormat } from "../../i18n";
import kit from "../../kit/kit.module.css";
import { Screen } from "../../kit/Screen";
import { Panel, RowsSkeleton } from "../../ui";
import { flowsKey } from "../builder/api";
import { type Chosen, maxBytes, type Report, runImport, usePreview, type Values } from "./api";
import { Files } from "./Files";
import { Findings } from "./Findings";
import classes from "./importing.module.css";
import { Made } from "./Made";
import { useT } from "./texts";
import { WantedValues } from "./WantedValues";

export function ImportFlows() {
  const t = useT();
  const [imported, setImported] = useState<Report>();
  const again = (
    <Button variant="default" onClick={() => setImported(undefined)}>
      {t("again")}
    </Button>
  );
  return (
    <Screen within="flows" title={t("title")} description={t("about")} actions={imported && again}>
      {imported ? (
        <>
          <Alert color="green" role="status">
            {t("done")}
          </Alert>
          <Made report={imported} done />
          <Findings report={imported} />
        </>
      ) : (
        <Preparation onImported={setImported} />
      )}
    </Screen>
  );
}

function Preparation({ onImported }: { onImported(report: Report): void }) {
  const t = useT();
  const { bytes } = useFormat();
  const queries = useQueryClient();
  const [chosen, setChosen] = useState<Chosen[]>([]);
  const [values, setValues] = useState<Values>({});
  const [settled] = useDebouncedValue(values, 500);
  // A browser shows a refusal in the middle of an upload as a broken connection.
  const tooLarge = chosen.reduce((sum, { file }) => sum + file.size, 0) > maxBytes;
  const sent = tooLarge ? [] : chosen;
  // A value that has been given is no longer wanted, yet its field must stay.
  const bare = usePreview(sent, {});
  const preview = usePreview(sent, settled);
  const run = useMutation({
    mutationFn: () => runImport(chosen, values),
    onSuccess(report) {
      void queries.invalidateQueries({ queryKey: flowsKey });
      void queries.invalidateQueries({ queryKey: ["resources"], refetchType: "none" });
      onImported(report);
    },
  });

  const error = sent.length > 0 && preview.error;
  const report = sent.length > 0 && !error && preview.data;
  const todo = preview.data?.findings.filter(({ advice }) => advice).length ?? 0;
  const wanted = [...(bare.data?.wanted ?? []), ...(preview.data?.wanted ?? [])];
  return (
    <>
      <Files chosen={chosen} onChange={setChosen} />
      {(tooLarge || error) && (
        <Alert color="red" title={t("files.refused")} classNames={{ message: classes.refusal }}>
          {tooLarge ? t("files.tooLarge", { size: bytes(maxBytes) }) : refusal(error)}
        </Alert>
      )}
      {sent.length > 0 && !error && !report && (
        <Panel flush>
          <RowsSkeleton />
        </Panel>
      )}
      {sent.length > 0 && bare.isSuccess && <WantedValues wanted={wanted} values={values} onChange={setValues} />}
      {report && (
        <>
          <Made report={report} />
          <Findings report={report} />
          <Group justify="space-between" className={kit.footer}>
            <Text c="dimmed" fz={13} pl={4}>
              {todo > 0 && t("made.todo", { count: todo })}
            </Text>
            <Button loading={run.isPending} disabled={preview.isPlaceholderData} onClick={() => run.mutate()}>
              {t("run", { count: report.resources.filter(({ kind }) => kind === "Flow").length })}
            </Button>
          </Group>
        </>
      )}
    </>
  );
}

/** Its lines begin with the names of files, whose case is theirs. */
function refusal(error: unknown): string {
  return (isProblem(error, "not-importable") && error.detail) || problemMessage(error);
}
