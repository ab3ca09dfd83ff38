import { Autocomplete, Text, Textarea } from "@mantine/core";
import { useFormat } from "../../i18n";
import { DurationInput, milliseconds } from "../../kit/DurationInput";
import { Pair } from "../../kit/Editor";
import { Fold } from "../../kit/Fold";
import { facts } from "../../kit/text";
import { DecimalInput, DollarInput } from "../DecimalInput";
import { useT } from "../texts";
import { PickOne, Target } from "./pickers";
import { faultIn, type PartProps } from "./values";

export function Fallback({ form }: PartProps) {
  const t = useT();
  const { fallback, fallbackModel } = form.values;
  const summary = facts(
    fallbackModel.model,
    fallback.message && t("agents.saysSo"),
    fallback.queue && t("agents.toQueue", { name: fallback.queue }),
  );
  return (
    <Fold
      card
      title={t("agents.fallback")}
      summary={summary || t("agents.fallbackNone")}
      faulty={faultIn(form, "fallback", "fallbackModel")}
    >
      <Target form={form} fallback />
      <Textarea
        autosize
        label={t("agents.fallbackMessage")}
        description={t("agents.fallbackMessageHint")}
        placeholder={t("agents.fallbackExample")}
        {...form.getInputProps("fallback.message")}
      />
      <PickOne
        kind="Queue"
        label={t("agents.fallbackQueue")}
        description={t("agents.fallbackQueueHint")}
        none={t("agents.noQueue")}
        {...form.getInputProps("fallback.queue")}
      />
    </Fold>
  );
}

const spans = [
  { field: "quiet", placeholder: "1", usual: "s" },
  { field: "maxQuiet", placeholder: "10", usual: "s" },
  { field: "idleTimeout", placeholder: "1", usual: "h" },
] as const;

export function Timing({ form }: PartProps) {
  const t = useT();
  const format = useFormat();
  const { quiet, idleTimeout, outcomes } = form.values;
  return (
    <Fold
      card
      title={t("agents.timing")}
      summary={t("agents.timingSummary", {
        quiet: `${format.number(milliseconds(quiet || "1s") / 1000, 2)} s`,
        idle: format.duration(milliseconds(idleTimeout || "1h")),
      })}
      faulty={faultIn(form, "quiet", "maxQuiet", "idleTimeout", "idleOutcome")}
    >
      <Pair>
        {spans.map(({ field, ...input }) => (
          <DurationInput
            key={field}
            label={t(`agents.${field}`)}
            description={t(`agents.${field}Hint`)}
            {...input}
            {...form.getInputProps(field)}
          />
        ))}
        <Autocomplete
          label={t("agents.idleOutcome")}
          description={t("agents.idleOutcomeHint")}
          data={outcomes}
          {...form.getInputProps("idleOutcome")}
        />
      </Pair>
    </Fold>
  );
}

const counts = [
  { field: "steps", placeholder: "8", min: 1, max: 50 },
  { field: "contextTokens", placeholder: "24000", min: 16, max: 200_000 },
  { field: "outputTokens", placeholder: "4000", min: 16, max: 100_000 },
] as const;

export function Limits({ form }: PartProps) {
  const t = useT();
  const format = useFormat();
  const { conversationCost, dailyCost } = form.values.limits;
  return (
    <Fold
      card
      title={t("agents.limits")}
      summary={facts(
        t("agents.perConversation", { amount: format.dollars(Number(conversationCost) || 1) }),
        Number(dailyCost) > 0 && t("agents.perDay", { amount: format.dollars(Number(dailyCost)) }),
      )}
      faulty={faultIn(form, "limits")}
    >
      <Text c="dimmed" fz={13}>
        {t("agents.limitsHint")}
      </Text>
      <Pair>
        <DollarInput
          label={t("agents.conversationCost")}
          description={t("agents.conversationCostHint")}
          placeholder="1"
          {...form.getInputProps("limits.conversationCost")}
        />
        <DollarInput
          label={t("agents.dailyCost")}
          description={t("agents.dailyCostHint")}
          {...form.getInputProps("limits.dailyCost")}
        />
        <DurationInput
          label={t("agents.time")}
          description={t("agents.timeHint")}
          placeholder="60"
          usual="s"
          {...form.getInputProps("limits.time")}
        />
        {counts.map(({ field, ...input }) => (
          <DecimalInput
            key={field}
            allowDecimal={false}
            label={t(`agents.${field}`)}
            description={t(`agents.${field}Hint`)}
            {...input}
            {...form.getInputProps(`limits.${field}`)}
          />
        ))}
      </Pair>
    </Fold>
  );
}
