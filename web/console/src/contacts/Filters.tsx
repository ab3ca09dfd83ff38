import {
  Autocomplete,
  Button,
  Group,
  NativeSelect,
  NumberInput,
  SimpleGrid,
  Stack,
  TagsInput,
  TextInput,
} from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import type { Schema } from "../api";
import { RemoveButton } from "../kit/RemoveButton";
import { type Filter, useVocabulary } from "./api";
import { useT } from "./texts";

type FieldTest = Schema<"FieldTest">;
const tests = ["is", "isNot", "filled", "empty"] as const;

/** Without the conditions that say nothing. */
export function tidy(filter: Filter): Filter {
  const whole = { ...filter, fields: filter.fields?.filter(({ name }) => name) };
  return Object.fromEntries(
    Object.entries(whole).filter(([, value]) => value === false || (Array.isArray(value) ? value.length : value)),
  );
}

export function Filters({ filter, onChange }: { filter: Filter; onChange(filter: Filter): void }) {
  const t = useT();
  const vocabulary = useVocabulary();
  const set = (change: Filter) => onChange({ ...filter, ...change });
  const fields = filter.fields ?? [];
  const setField = (at: number, change: Partial<FieldTest>) =>
    set({ fields: fields.map((field, i) => (i === at ? { ...field, ...change } : field)) });
  return (
    <Stack gap="sm">
      <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="sm">
        {(["tags", "anyTags", "withoutTags"] as const).map((name) => (
          <TagsInput
            key={name}
            label={t(`filters.${name}`)}
            data={vocabulary.tags}
            maxTags={20}
            value={filter[name] ?? []}
            onChange={(tags) => set({ [name]: tags })}
          />
        ))}
      </SimpleGrid>
      <SimpleGrid cols={{ base: 2, md: 4 }} spacing="sm" style={{ alignItems: "end" }}>
        {(["consent", "optedOut"] as const).map((name) => (
          <NativeSelect
            key={name}
            label={t(`filters.${name}`)}
            data={[
              { value: "", label: t("filters.either") },
              { value: "true", label: t("filters.yes") },
              { value: "false", label: t("filters.no") },
            ]}
            value={String(filter[name] ?? "")}
            onChange={({ target }) => set({ [name]: target.value ? target.value === "true" : undefined })}
          />
        ))}
        {(["wroteWithinDays", "silentForDays"] as const).map((name) => (
          <NumberInput
            key={name}
            label={t(`filters.${name}`)}
            placeholder={t("filters.days")}
            max={36_500}
            clampBehavior="strict"
            allowNegative={false}
            allowDecimal={false}
            hideControls
            value={filter[name] ?? ""}
            onChange={(days) => set({ [name]: Number(days) || undefined })}
          />
        ))}
      </SimpleGrid>
      {fields.map(({ name, test, value = "" }, at) => (
        <Group key={at} gap="xs">
          <Autocomplete
            flex="2 1 130px"
            aria-label={t("field")}
            placeholder={t("field")}
            data={vocabulary.fields}
            value={name}
            onChange={(name) => setField(at, { name })}
          />
          <NativeSelect
            flex="1 1 130px"
            aria-label={t("filters.test")}
            data={tests.map((value) => ({ value, label: t(`filters.tests.${value}`) }))}
            value={test}
            onChange={({ target }) => setField(at, { test: target.value as FieldTest["test"] })}
          />
          <TextInput
            flex="2 1 130px"
            aria-label={t("value")}
            placeholder={t("value")}
            disabled={test === "filled" || test === "empty"}
            value={value}
            onChange={({ target }) => setField(at, { value: target.value })}
          />
          <RemoveButton
            label={t("filters.remove")}
            onClick={() => set({ fields: fields.filter((_, i) => i !== at) })}
          />
        </Group>
      ))}
      <Group justify="space-between">
        <Button
          variant="subtle"
          size="compact-sm"
          ml={-8}
          leftSection={<IconPlus size={14} aria-hidden />}
          onClick={() => set({ fields: [...fields, { name: "", test: "is" }] })}
        >
          {t("filters.addField")}
        </Button>
        <Button variant="subtle" color="gray" size="compact-sm" mr={-8} onClick={() => onChange({})}>
          {t("filters.clear")}
        </Button>
      </Group>
    </Stack>
  );
}
