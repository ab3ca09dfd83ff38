import { Button, Checkbox, Group, NativeSelect, TextInput } from "@mantine/core";
import { randomId } from "@mantine/hooks";
import { IconPlus } from "@tabler/icons-react";
import { Fields } from "../../kit/Editor";
import { Rows, wideCell } from "../../kit/Rows";
import { undeclared } from "./faults";
import { useT } from "./texts";
import { blankParameter, parameterTypes, type ToolForm } from "./values";

export function Parameters({ form }: { form: ToolForm }) {
  const t = useT();
  const missing = undeclared(form.values);
  return (
    <Fields>
      <Rows
        boxed
        form={form}
        path="parameters"
        rows={form.values.parameters}
        label={t("parameters.title")}
        description={t("parameters.hint")}
        add={{ [t("parameters.add")]: blankParameter }}
      >
        {(path, row) => (
          <>
            <TextInput label={t("name")} placeholder="order" {...form.getInputProps(`${path}.name`)} />
            <NativeSelect
              label={t("parameters.type")}
              data={parameterTypes.map((value) => ({ value, label: t(`types.${value}`) }))}
              {...form.getInputProps(`${path}.type`)}
            />
            <TextInput
              label={t("parameters.default")}
              disabled={row.required}
              {...form.getInputProps(`${path}.default`)}
            />
            <Group className={wideCell}>
              <TextInput
                flex="1 1 200px"
                aria-label={t("parameters.meaning")}
                placeholder={t("parameters.meaning")}
                {...form.getInputProps(`${path}.description`)}
              />
              <Checkbox
                label={t("parameters.required")}
                {...form.getInputProps(`${path}.required`, { type: "checkbox" })}
              />
            </Group>
          </>
        )}
      </Rows>
      {missing.length > 0 && (
        <Group gap="xs">
          {missing.map((name) => (
            <Button
              key={name}
              variant="light"
              size="xs"
              leftSection={<IconPlus size={14} aria-hidden />}
              onClick={() => form.insertListItem("parameters", { ...blankParameter, name, key: randomId() })}
            >
              {t("parameters.declare", { name })}
            </Button>
          ))}
        </Group>
      )}
    </Fields>
  );
}
