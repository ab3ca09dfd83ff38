import { Input, NumberInput, SegmentedControl, Stack, Text } from "@mantine/core";
import { AnswerInput } from "./AnswerInput";
import { useSetup } from "./session";
import { useT } from "./texts";
import type { ToolChoice } from "./types";

const choices = { sample: undefined, typed: { body: "{}" }, real: { real: true } };
type Mode = keyof typeof choices;

/** How one tool answers from now on. */
export function ToolChoiceField({ name }: { name: string }) {
  const t = useT();
  const [{ tools }, changeSetup] = useSetup();
  const choice = Object.hasOwn(tools, name) ? tools[name] : undefined;
  const mode: Mode = choice ? (choice.real ? "real" : "typed") : "sample";
  const choose = (next?: ToolChoice) => {
    const others = Object.entries(tools).filter(([other]) => other !== name);
    changeSetup({ tools: Object.fromEntries(next ? [...others, [name, next]] : others) });
  };
  return (
    <Stack gap={6} role="group" aria-label={name}>
      <Input.Label labelElement="div">{name}</Input.Label>
      <SegmentedControl
        size="xs"
        aria-label={t("tools.how", { name })}
        data={(Object.keys(choices) as Mode[]).map((value) => ({ value, label: t(`tools.${value}`) }))}
        value={mode}
        onChange={(next) => choose(choices[next])}
      />
      {mode === "real" && (
        <Text size="xs" c="var(--warn)">
          {t("tools.realHint")}
        </Text>
      )}
      {mode === "typed" && (
        <>
          <AnswerInput
            size="xs"
            label={t("tools.body")}
            value={choice?.body ?? ""}
            onChange={(event) => choose({ ...choice, body: event.target.value })}
          />
          <NumberInput
            size="xs"
            label={t("tools.status")}
            description={t("tools.statusHint")}
            placeholder="200"
            hideControls
            allowDecimal={false}
            min={100}
            max={599}
            value={choice?.status ?? ""}
            onChange={(status) => choose({ ...choice, status: Number(status) || undefined })}
          />
        </>
      )}
    </Stack>
  );
}
