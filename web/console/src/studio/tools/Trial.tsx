import { Alert, Button, Group, Modal, NativeSelect, SimpleGrid, Text, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconPlayerPlay } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, ok } from "../../api";
import { type Faults, onlyFaults, required } from "../../kit/checks";
import { Fields } from "../../kit/Editor";
import { placeFindings } from "../../kit/findings";
import { useT as useKitT } from "../../kit/texts";
import type { Stored } from "../../resources/api";
import { leaveOutEmpty } from "../../resources/values";
import { checkTool, locate } from "./faults";
import { Outcome } from "./Outcome";
import { texts, useT } from "./texts";
import { blank, onlyReads, type Parameter, type ToolForm, typed, writeTool } from "./values";

function checkArgument({ type, required: needed }: Parameter, text = "") {
  return text === "" ? needed && required(text) : typed(type, text) === undefined && texts("faults.type");
}

/** A real call of the tool as it stands in the form. */
export function Trial({ form, stored }: { form: ToolForm; stored?: Stored<"Tool"> }) {
  const t = useT();
  const kit = useKitT();
  const { method, url } = form.values;
  const parameters = form.values.parameters.filter(({ name }) => name.trim());
  // By the key of each parameter's row.
  const [given, setGiven] = useState<Record<string, string>>({});
  const [faults, setFaults] = useState<Faults>({});
  const [refusal, setRefusal] = useState<string>();
  const [asking, { open, close }] = useDisclosure();

  function refuse(fields: Record<string, string>, rest?: string) {
    form.setErrors(fields);
    const [first] = Object.values(fields);
    setRefusal(rest ?? (first && t("trial.mend", { first })));
  }

  const call = useMutation({
    gcTime: 0,
    meta: { inline: true },
    mutationFn() {
      const spec = leaveOutEmpty(blank, { ...writeTool(form.getValues()), name: "", sample: undefined });
      const values = parameters.flatMap(({ key, name, type }) =>
        given[key] ? [[name.trim(), typed(type, given[key])]] : [],
      );
      return ok(
        api.POST("/tools/trial", { body: { name: stored?.name, spec, arguments: Object.fromEntries(values) } }),
      );
    },
    onError(error) {
      const { fields, rest } = placeFindings(error, form.getValues(), blank, locate);
      refuse(fields, rest);
    },
  });

  function start() {
    const inForm = onlyFaults({ ...checkTool(form.getValues(), stored?.secretsSet ?? []), sampleText: false });
    const inArguments = onlyFaults(Object.fromEntries(parameters.map((p) => [p.key, checkArgument(p, given[p.key])])));
    call.reset();
    refuse(inForm);
    setFaults(inArguments);
    if (Object.keys({ ...inForm, ...inArguments }).length > 0) return;
    if (onlyReads(method)) call.mutate();
    else open();
  }

  function argument({ key, name, type, description, default: usual }: Parameter) {
    const input = {
      label: name,
      description,
      error: faults[key],
      value: given[key] ?? "",
      onChange({ target }: { target: { value: string } }) {
        setGiven({ ...given, [key]: target.value });
        setFaults({ ...faults, [key]: false });
      },
    };
    const answers = ["", { value: "true", label: t("trial.yes") }, { value: "false", label: t("trial.no") }];
    if (type === "boolean") return <NativeSelect key={key} {...input} data={answers} />;
    return (
      <TextInput
        key={key}
        {...input}
        placeholder={usual || { object: '{"a": 1}', array: "[1, 2]" }[type]}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault(); // it would save the form
          if (!call.isPending) start();
        }}
      />
    );
  }

  return (
    <Fields title={t("trial.title")} description={t("trial.hint")}>
      {parameters.length > 0 && <SimpleGrid cols={{ base: 1, xs: 2 }}>{parameters.map(argument)}</SimpleGrid>}
      <div>
        <Button
          variant="default"
          loading={call.isPending}
          leftSection={<IconPlayerPlay size={16} aria-hidden />}
          onClick={start}
        >
          {t("trial.call")}
        </Button>
      </div>
      {refusal && (
        <Alert color="red" title={t("trial.notMade")}>
          {refusal}
        </Alert>
      )}
      {call.data && (
        <Outcome
          trial={call.data}
          sample={form.values.sampleText}
          onSample={(sample) => form.setFieldValue("sampleText", sample)}
        />
      )}
      <Modal opened={asking} onClose={close} title={t("trial.question")} withCloseButton={false}>
        <Text style={{ overflowWrap: "anywhere" }}>{t("trial.warning", { method, url })}</Text>
        <Group justify="flex-end" gap="xs" mt="lg">
          <Button variant="default" onClick={close} data-autofocus>
            {kit("editor.cancel")}
          </Button>
          <Button
            onClick={() => {
              close();
              call.mutate();
            }}
          >
            {t("trial.confirm")}
          </Button>
        </Group>
      </Modal>
    </Fields>
  );
}
