import { ActionIcon, type ComboboxItem } from "@mantine/core";
import { IconArrowRight } from "@tabler/icons-react";
import { useState } from "react";
import { useStudio, useStudioStore } from "../../builder/store";
import type { Definition } from "../../model/definition";
import { Field, type FieldProps } from "../form/Field";
import { asText } from "../form/tree";
import { useT } from "../texts";
import { Picker, type PickerProps } from "./Picker";

const labelOf = (name: string, title?: string) => (title && title !== name ? `${title} (${name})` : name);

export function blockOptions(blocks: Definition["blocks"] = {}): ComboboxItem[] {
  return Object.entries(blocks).map(([name, { title }]) => ({ value: name, label: labelOf(name, title) }));
}

/** Reads the flow's blocks only when it gets the focus, so that it costs nothing while the rest is edited. */
export function BlockPicker(props: Omit<PickerProps, "options">) {
  const t = useT();
  const { value } = props;
  const store = useStudioStore();
  const [listed, setListed] = useState<ComboboxItem[]>([]);
  const label = useStudio(({ definition: { blocks } }) =>
    Object.hasOwn(blocks, value) ? labelOf(value, blocks[value]?.title) : undefined,
  );
  const open = () => {
    store.getState().select([value]);
    store.getState().reveal(value);
  };
  return (
    <Picker
      {...props}
      options={label ? [{ value, label }, ...listed.filter((one) => one.value !== value)] : listed}
      onFocus={() => setListed(blockOptions(store.getState().definition.blocks))}
      tools={
        label && (
          <ActionIcon
            aria-label={t("picker.open", { name: label })}
            title={t("picker.open", { name: label })}
            onClick={open}
          >
            <IconArrowRight size={16} aria-hidden />
          </ActionIcon>
        )
      }
    />
  );
}

export function BlockField({ computable, ...field }: FieldProps & { computable?: boolean }) {
  const t = useT();
  return (
    <Field<string> placeholder={t("picker.block")} {...field}>
      {(value, set, look) => <BlockPicker {...look} computable={computable} value={asText(value)} onChange={set} />}
    </Field>
  );
}
