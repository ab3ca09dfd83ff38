import { Group, Loader, Stack, Text } from "@mantine/core";
import { IconAlertTriangle, IconCircleCheck, IconCircleDashed, IconCircleX } from "@tabler/icons-react";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { problemMessage } from "../../api";
import { useFormat } from "../../i18n";
import { useStudio } from "../builder/store";
import { useCourse } from "../trial/course";
import { runTests } from "../trial/tests";
import { once, replay } from "./api";
import { useT } from "./texts";

const looks = {
  good: { Glyph: IconCircleCheck, color: "var(--good)" },
  warn: { Glyph: IconAlertTriangle, color: "var(--warn)" },
  bad: { Glyph: IconCircleX, color: "var(--bad)" },
  none: { Glyph: IconCircleDashed, color: "var(--muted)" },
};

interface Summary {
  tone: keyof typeof looks;
  text: string;
  detail?: string;
}

function few(names: string[]): string {
  const most = 3;
  return [...names.slice(0, most), ...(names.length > most ? ["…"] : [])].join(", ");
}

/** How the definition on the screen does in the saved tests and in the replay. It stops nobody from publishing. */
export function BeforePublishing() {
  const t = useT();
  const format = useFormat();
  const name = useStudio(({ name }) => name);
  const definition = useStudio(({ definition }) => definition);
  const course = useCourse();

  const tests = useQuery({
    ...once,
    queryKey: ["publishing", name, "tests", course],
    async queryFn({ signal }) {
      return (await runTests(name, definition, false, signal)).results;
    },
    select(results): Summary {
      const failed = results.filter(({ faults }) => faults.length > 0).map(({ name }) => name);
      if (results.length === 0) return { tone: "none", text: t("publishing.noTests") };
      if (failed.length === 0) return { tone: "good", text: t("publishing.pass", { count: results.length }) };
      const text = t("publishing.fail", { count: failed.length, total: results.length });
      return { tone: "bad", text, detail: t("publishing.failing", { names: few(failed) }) };
    },
  });

  const conversations = useQuery({
    ...once,
    queryKey: ["publishing", name, "replay", course],
    queryFn: ({ signal }) => replay(name, definition, undefined, signal),
    select({ replayed, same, different, unknown, differences }): Summary {
      if (replayed === 0) return { tone: "none", text: t("publishing.noConversations") };
      const total = format.number(replayed);
      const lost = unknown > 0 ? t("publishing.unknown", { count: unknown }) : "";
      if (different > 0) {
        const blocks = few(differences.map(({ block = "" }) => definition.blocks[block]?.title || block));
        const detail = `${t("publishing.where", { blocks })} ${lost}`;
        return { tone: "warn", text: t("publishing.different", { count: different, total }), detail };
      }
      if (!lost) return { tone: "good", text: t("publishing.allSame", { count: replayed, total }) };
      return { tone: "warn", text: t("publishing.same", { count: same, n: format.number(same), total }), detail: lost };
    },
  });

  return (
    <Stack gap="xs" role="status">
      <Check query={tests} running={t("publishing.testing")} failure={t("publishing.untested")} />
      <Check query={conversations} running={t("running")} failure={t("publishing.unreplayed")} />
    </Stack>
  );
}

function Check({ query, running, failure }: { query: UseQueryResult<Summary>; running: string; failure: string }) {
  const summary: Summary | undefined = query.error
    ? { tone: "warn", text: failure, detail: problemMessage(query.error) }
    : query.data;
  const { Glyph, color } = looks[summary?.tone ?? "none"];
  return (
    <Group gap="xs" wrap="nowrap" align="flex-start">
      {summary ? <Glyph size={20} color={color} style={{ flex: "none" }} aria-hidden /> : <Loader size={16} m={2} />}
      <div>
        <Text c={summary ? undefined : "dimmed"}>{summary?.text ?? running}</Text>
        {summary?.detail && (
          <Text size="xs" c="dimmed">
            {summary.detail}
          </Text>
        )}
      </div>
    </Group>
  );
}
