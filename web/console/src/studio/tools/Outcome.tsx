import { Badge, Button, Group, Stack, Text } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import type { Schema } from "../../api";
import { useFormat } from "../../i18n";
import { Fold } from "../../kit/Fold";
import { facts } from "../../kit/text";
import { useT } from "./texts";
import classes from "./tools.module.css";
import { readJson, showJson } from "./values";

type Trial = Schema<"ToolTrial">;

/** More would only slow the page down. */
const shownLetters = 20_000;

function advice({ status, error = "" }: Trial) {
  if (error.includes("FLOWAI_TOOL_ALLOW")) return "private";
  if (error.includes("maxResponseBytes")) return "tooLarge";
  if (error.startsWith("no OAuth2 token") || status === 401 || status === 403) return "credentials";
  if (error.startsWith("timed out")) return "slow";
  if (status === 404) return "missing";
  if (status >= 400) return status < 500 ? "refused" : "broken";
  return status === 0 ? "unreachable" : undefined;
}

interface Props {
  trial: Trial;
  sample: string;
  onSample(sample: string): void;
}

/** What a trial call sent, and what came back. */
export function Outcome({ trial, sample, onSample }: Props) {
  const t = useT();
  const format = useFormat();
  const { method, url, headers, request, status, answer, error, attempts, durationMs } = trial;
  const json = showJson(readJson(answer));
  const shown = json || answer;
  const asSample = json || showJson(answer || null);
  const hint = error && advice(trial);
  const sent = [`${method} ${url}`, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`)];
  return (
    <Stack gap="xs" role="region" aria-label={t("trial.result")}>
      <Group gap="xs" role="status">
        <Badge color={error ? "red" : "green"}>{t(error ? "trial.failed" : "trial.worked")}</Badge>
        <Text c="dimmed" fz={13} className="tabular">
          {facts(
            status > 0 && t("trial.status", { status }),
            `${format.number(durationMs)} ms`,
            attempts > 1 && t("trial.attempts", { attempts }),
          )}
        </Text>
      </Group>
      {hint && <Text>{t(`advice.${hint}`)}</Text>}
      {error && (
        <Text c="dimmed" fz="xs" style={{ overflowWrap: "anywhere" }}>
          {error}
        </Text>
      )}
      <Fold title={t("trial.request")} summary={sent[0]}>
        <pre className={classes.text}>{[sent.join("\n"), request].filter(Boolean).join("\n\n")}</pre>
      </Fold>
      {status > 0 && (
        <pre className={classes.text}>
          {shown.slice(0, shownLetters) || t("trial.empty")}
          {shown.length > shownLetters && "…"}
        </pre>
      )}
      {!error && (
        <div>
          <Button
            variant="default"
            size="xs"
            leftSection={sample === asSample && <IconCheck size={14} aria-hidden />}
            onClick={() => onSample(asSample)}
          >
            {t(sample === asSample ? "trial.isSample" : "trial.useAsSample")}
          </Button>
        </div>
      )}
    </Stack>
  );
}
