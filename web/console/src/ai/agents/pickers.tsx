import { Autocomplete, MultiSelect, type MultiSelectProps, NativeSelect, type NativeSelectProps } from "@mantine/core";
import { Pair } from "../../kit/Editor";
import { useResources } from "../../resources/api";
import type { Kind } from "../../resources/specs";
import { useCapabilities } from "../api";
import { useT } from "../texts";
import type { PartProps } from "./values";

/** The resources of a kind, and whatever is chosen though it is not among them. */
function useOptions(kind: Kind, chosen: string[]) {
  const labels = new Map(chosen.filter(Boolean).map((name) => [name, name]));
  for (const { name, spec } of useResources(kind).data ?? []) labels.set(name, ("title" in spec && spec.title) || name);
  return [...labels].map(([value, label]) => ({ value, label })).sort((a, b) => a.label.localeCompare(b.label));
}

export function PickOne({ kind, none, ...select }: { kind: Kind; none: string } & NativeSelectProps) {
  const options = useOptions(kind, [String(select.value ?? "")]);
  return <NativeSelect data={[{ value: "", label: none }, ...options]} {...select} />;
}

export function PickSome({ kind, but, ...select }: { kind: Kind; but?: string } & MultiSelectProps) {
  const t = useT();
  const options = useOptions(kind, select.value ?? []).filter(({ value }) => value !== but);
  return (
    <MultiSelect
      data={options}
      searchable
      placeholder={select.value?.length ? undefined : t("agents.choose")}
      nothingFoundMessage={t("list.noMatch")}
      {...select}
    />
  );
}

/** A model and its provider. The models that have a price are suggested. */
export function Target({ form, fallback }: PartProps & { fallback?: boolean }) {
  const t = useT();
  const ai = useCapabilities().data;
  const prices = [...(useResources("ModelPrice").data ?? []).map(({ spec }) => spec), ...(ai?.listPrices ?? [])];
  const models = prices.filter(({ model, minute }) => model !== "*" && !minute).map(({ model }) => model);
  const under = fallback ? "fallbackModel." : "";
  return (
    <Pair>
      <Autocomplete
        label={t(fallback ? "agents.fallbackModel" : "agents.model")}
        description={fallback && t("agents.fallbackModelHint")}
        placeholder={fallback ? t("agents.none") : "gpt-5-mini"}
        spellCheck={false}
        data={[...new Set(models)]}
        {...form.getInputProps(`${under}model`)}
      />
      <PickOne
        kind="Provider"
        label={t(fallback ? "agents.fallbackProvider" : "agents.provider")}
        none={t(ai?.defaultProvider ? "agents.defaultProvider" : "agents.noDefaultProvider")}
        {...form.getInputProps(`${under}provider`)}
      />
    </Pair>
  );
}
