import { Badge, NativeSelect, NumberInput, Textarea } from "@mantine/core";
import { DurationInput } from "../../kit/DurationInput";
import { Fields, Pair } from "../../kit/Editor";
import { Fold } from "../../kit/Fold";
import { facts } from "../../kit/text";
import { NameInput } from "../../resources/NameInput";
import { ResourceEditor } from "../../resources/ResourceEditor";
import { type Editing, ResourceSection } from "../../resources/ResourceSection";
import { Authentication } from "./Authentication";
import { checkTool, locate } from "./faults";
import { Parameters } from "./Parameters";
import { Request } from "./Request";
import { TemplateInput } from "./TemplateInput";
import { Trial } from "./Trial";
import { useT } from "./texts";
import classes from "./tools.module.css";
import { blank, methods, onlyReads, readTool, type ToolForm, writeTool } from "./values";

export function Tools() {
  return (
    <ResourceSection
      section="tools"
      kind="Tool"
      row={({ name, spec }) => ({
        title: name,
        detail: facts(spec.description, spec.url),
        badges: <Badge color="gray">{spec.method ?? "GET"}</Badge>,
      })}
      editor={(editing) => <ToolEditor {...editing} />}
    />
  );
}

function ToolEditor(editing: Editing<"Tool">) {
  const t = useT();
  const { stored } = editing;
  const secretsSet = stored?.secretsSet ?? [];
  return (
    <ResourceEditor
      {...editing}
      {...{ blank, locate }}
      start={readTool(stored?.spec)}
      write={(values) => writeTool(values, stored?.spec)}
      check={(values) => checkTool(values, secretsSet)}
    >
      {(form) => (
        <>
          <Fields>
            <NameInput form={form} isNew={!stored} placeholder="find-order" />
            <Textarea
              autosize
              label={t("description")}
              description={t("descriptionHint")}
              {...form.getInputProps("description")}
            />
            <div className={classes.address}>
              <NativeSelect
                label={t("method")}
                data={methods.map((value) => ({ value, label: `${value} · ${t(`methods.${value}`)}` }))}
                {...form.getInputProps("method")}
              />
              <TemplateInput
                form={form}
                path="url"
                label={t("address")}
                placeholder="https://api.example.com/orders/{{ order }}"
              />
            </div>
          </Fields>
          <Parameters form={form} />
          <Authentication form={form} secretsSet={secretsSet} />
          <Request form={form} />
          <Limits form={form} />
          <Trial form={form} stored={stored} />
          <Fields>
            <Textarea
              autosize
              minRows={2}
              maxRows={14}
              spellCheck={false}
              classNames={{ input: classes.code }}
              label={t("sample")}
              description={t("sampleHint")}
              placeholder='{"status": "shipped"}'
              {...form.getInputProps("sampleText")}
            />
          </Fields>
        </>
      )}
    </ResourceEditor>
  );
}

function Limits({ form }: { form: ToolForm }) {
  const t = useT();
  const reads = onlyReads(form.values.method);
  const whole = { allowDecimal: false, allowNegative: false, hideControls: true };
  return (
    <Fold
      card
      title={t("limits.title")}
      summary={t("limits.summary")}
      faulty={["timeout", "retries", "maxResponseBytes"].some((path) => path in form.errors)}
    >
      <DurationInput label={t("limits.timeout")} placeholder="10" usual="s" {...form.getInputProps("timeout")} />
      <Pair>
        <NumberInput
          {...whole}
          label={t("limits.retries")}
          description={t(reads ? "limits.retriesHint" : "limits.retriesWarning")}
          placeholder={reads ? "2" : "0"}
          max={5}
          {...form.getInputProps("retries")}
        />
        <NumberInput
          {...whole}
          label={t("limits.size")}
          description={t("limits.sizeHint")}
          placeholder="262144"
          min={1}
          max={4_194_304}
          {...form.getInputProps("maxResponseBytes")}
        />
      </Pair>
    </Fold>
  );
}
