import { ActionIcon, Alert, Button, Group, Text } from "@mantine/core";
import {
  IconCircle,
  IconCircleCheck,
  IconCircleX,
  IconDownload,
  IconPlayerPlay,
  IconTestPipe,
} from "@tabler/icons-react";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, ok, problemMessage, type Schema } from "../../api";
import { ConfirmButton } from "../../kit/ConfirmButton";
import { slug } from "../../kit/text";
import { EmptyState, Loaded } from "../../ui";
import { type Badge, useStudio } from "../builder/store";
import type { Definition } from "../model/definition";
import { BlockLink } from "./BlockLink";
import { Comparison } from "./Comparison";
import { courseOf, useCourse } from "./course";
import { StepView } from "./StepView";
import { useSetup } from "./session";
import { download, runTests, testsKey, useSavedTests } from "./tests";
import { useT } from "./texts";
import css from "./trial.module.css";

type Result = Schema<"FlowTestResult">;

/** The tests that are kept with the flow, and how the definition on the screen does in them. */
export function SavedTests() {
  const t = useT();
  const name = useStudio(({ name }) => name);
  const definition = useStudio(({ definition }) => definition);
  const [{ drafts }] = useSetup();
  const run = useMutation({ mutationFn: (tried: Definition) => runTests(name, tried, drafts), meta: { inline: true } });
  const tests = useSavedTests(name);
  // A verdict on an earlier definition says nothing of this one.
  const course = useCourse();
  const current = run.variables && courseOf(run.variables) === course ? run : undefined;
  const results = current?.data?.results;
  useFailureMarks(results);
  const failed = results?.filter(({ faults }) => faults.length > 0).length;

  return (
    <Loaded query={tests}>
      {(tests) =>
        tests.length === 0 ? (
          <EmptyState icon={IconTestPipe} title={t("tests.none")} description={t("tests.noneHint")} />
        ) : (
          <>
            <div className={css.toolbar}>
              <Button
                size="compact-sm"
                variant="light"
                leftSection={<IconPlayerPlay size={14} />}
                loading={run.isPending}
                onClick={() => run.mutate(definition)}
              >
                {t("tests.run")}
              </Button>
              <Text size="sm" mr="auto" ml={4} role="status" c={failed ? "var(--bad)" : "var(--good)"}>
                {results &&
                  (failed ? t("tests.failed", { count: failed }) : t("tests.passed", { count: results.length }))}
              </Text>
              <Button
                size="compact-sm"
                variant="subtle"
                color="gray"
                onClick={() =>
                  download(
                    name,
                    tests.map(({ source }) => source),
                  )
                }
              >
                {t("tests.downloadAll")}
              </Button>
            </div>
            <div className={css.scroller}>
              {current?.error && (
                <Alert color="red" radius={0}>
                  {problemMessage(current.error)}
                </Alert>
              )}
              <ul className={css.tests}>
                {tests.map((test) => (
                  <TestRow key={test.id} test={test} result={results?.find(({ id }) => id === test.id)} />
                ))}
              </ul>
              {current?.data && failed === 0 && <Missed blocks={current.data.missed} />}
            </div>
          </>
        )
      }
    </Loaded>
  );
}

function useFailureMarks(results?: Result[]): void {
  const t = useT();
  const mark = useStudio(({ mark }) => mark);
  useEffect(() => {
    const badges = new Map<string, Badge[]>();
    for (const { block, name } of results ?? []) {
      if (block) badges.set(block, [{ text: t("tests.badge"), hint: name, tone: "bad" }]);
    }
    mark({ badges: Object.fromEntries(badges) });
    return () => mark({});
  }, [results, mark, t]);
}

function TestRow({ test, result }: { test: Schema<"FlowTest">; result?: Result }) {
  const t = useT();
  const queries = useQueryClient();
  const name = useStudio(({ name }) => name);
  const remove = async () => {
    await ok(api.DELETE("/flows/{name}/tests/{id}", { params: { path: { name, id: test.id } } }));
    await queries.invalidateQueries({ queryKey: testsKey(name) });
  };
  const verdict = result ? (result.faults.length > 0 ? "fails" : "passes") : "unrun";
  const { Glyph, color } = {
    unrun: { Glyph: IconCircle, color: "var(--muted)" },
    passes: { Glyph: IconCircleCheck, color: "var(--good)" },
    fails: { Glyph: IconCircleX, color: "var(--bad)" },
  }[verdict];
  return (
    <li>
      <Group gap="xs" wrap="nowrap">
        <Glyph size={18} color={color} role="img" aria-label={t(`tests.${verdict}`)} />
        <Text flex={1} miw={0} fw={500}>
          {test.name}
        </Text>
        <ActionIcon
          aria-label={t("tests.download", { name: test.name })}
          onClick={() => download(slug(test.name) || name, [test.source])}
        >
          <IconDownload size={16} />
        </ActionIcon>
        <ConfirmButton
          size="compact-xs"
          variant="subtle"
          color="gray"
          label={t("tests.delete")}
          aria-label={t("tests.deleteOne", { name: test.name })}
          question={t("tests.deleteQuestion", { name: test.name })}
          consequence={t("tests.deleteHint")}
          done={t("tests.deleted")}
          act={remove}
        />
      </Group>
      {result && verdict === "fails" && <Failure result={result} />}
    </li>
  );
}

function Failure({ result: { step, given, block, expected, got, faults } }: { result: Result }) {
  const t = useT();
  const compared = expected !== undefined || got !== undefined;
  return (
    <div className={css.failure}>
      {step && (
        <Text size="xs" c="dimmed">
          {t("tests.atStep", { step })}
          {block && " · "}
          {block && <BlockLink block={block} />}
        </Text>
      )}
      {given && <StepView step={JSON.parse(given)} />}
      {compared && <Comparison before={expected ?? []} now={got ?? []} />}
      {faults
        .filter((fault) => !fault.startsWith("messages:"))
        .map((fault) => (
          <pre key={fault}>{fault}</pre>
        ))}
    </div>
  );
}

function Missed({ blocks }: { blocks: string[] }) {
  const t = useT();
  const shown = 30;
  return (
    <Group gap="2px 10px" p="sm" fz="xs" c="dimmed">
      {t(blocks.length > 0 ? "tests.missed" : "tests.covered", { count: blocks.length })}
      {blocks.slice(0, shown).map((block) => (
        <BlockLink key={block} block={block} />
      ))}
      {blocks.length > shown && "…"}
    </Group>
  );
}
