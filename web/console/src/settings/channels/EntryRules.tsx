import { Button, Group, Input, NativeSelect, Stack, TagsInput, Text } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { Pair } from "../../kit/Editor";
import kit from "../../kit/kit.module.css";
import { RemoveButton } from "../../kit/RemoveButton";
import { useResources } from "../../resources/api";
import { useT } from "../texts";
import type { EntryRule, PartProps } from "./values";

/** The exceptions to a channel's flow. */
export function EntryRules({ form }: PartProps) {
  const t = useT();
  const flows = useResources("Flow").data?.map(({ name }) => name) ?? [];
  const rules = form.values.entry;
  const set = (rules: EntryRule[]) => form.setFieldValue("entry", rules);
  if (flows.length < 2 && rules.length === 0) return null;
  return (
    <Input.Wrapper
      label={t("channels.rules")}
      labelElement="div"
      description={t("channels.rulesHint")}
      error={form.errors.entry}
    >
      <Stack gap="xs" my={5}>
        {rules.map((rule, index) => {
          const name = t("channels.rule", { number: index + 1 });
          const change = (part: Partial<EntryRule>) => set(rules.with(index, { ...rule, ...part }));
          return (
            <Stack key={index} gap="xs" className={kit.well} role="group" aria-label={name}>
              <Group justify="space-between">
                <Text fw={600}>{name}</Text>
                <RemoveButton label={t("fields.remove", { name })} onClick={() => set(rules.toSpliced(index, 1))} />
              </Group>
              <Pair>
                <TagsInput
                  label={t("channels.keywords")}
                  placeholder={t("fields.typeAndEnter")}
                  value={rule.keywords ?? []}
                  onChange={(keywords) => change({ keywords })}
                />
                {form.values.type !== "webchat" && (
                  <TagsInput
                    label={t("channels.ads")}
                    placeholder={t("channels.adsExample")}
                    value={rule.ads ?? []}
                    onChange={(ads) => change({ ads })}
                  />
                )}
              </Pair>
              <NativeSelect
                label={t("channels.ruleFlow")}
                data={[{ value: "", label: t("channels.chooseFlow"), disabled: true }, ...flows]}
                value={rule.flow}
                onChange={(event) => change({ flow: event.target.value })}
              />
            </Stack>
          );
        })}
        <Button
          variant="default"
          size="xs"
          mr="auto"
          leftSection={<IconPlus size={14} aria-hidden />}
          onClick={() => set([...rules, { flow: "" }])}
        >
          {t("channels.addRule")}
        </Button>
      </Stack>
    </Input.Wrapper>
  );
}
