import { Alert, Button, MultiSelect, TextInput } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";
import { api, ok, type Role } from "../../api";
import { Choices } from "../../kit/Choices";
import { CopyField } from "../../kit/CopyField";
import { required } from "../../kit/checks";
import { Editor, Fields } from "../../kit/Editor";
import { Screen } from "../../kit/Screen";
import { queueOption, useResources } from "../../resources/api";
import { listPath } from "../sections";
import { useT } from "../texts";
import { Scopes } from "./Scopes";

const roles = ["attendant", "supervisor", "admin"] as const;
const initial = {
  name: "",
  role: "attendant" as Role,
  queues: [] as string[],
  reach: "everything",
  scopes: [] as string[],
};

export function NewKey() {
  const t = useT();
  const queues = useResources("Queue").data ?? [];
  const [created, setCreated] = useState<{ name: string; key: string }>();
  if (created) return <Created name={created.name} secret={created.key} />;

  async function save({ name, role, queues, reach, scopes }: typeof initial) {
    const body = {
      name: name.trim(),
      role,
      queues: role === "admin" ? [] : queues,
      scopes: reach === "some" ? scopes : [],
    };
    setCreated(await ok(api.POST("/api-keys", { body })));
  }
  // A key with no scopes may do everything, which is not what "only some" means.
  const check = ({ name, reach, scopes }: typeof initial) => ({
    name: required(name) || (!/^[\p{L}\p{N}][\p{L}\p{N} ._@-]*$/u.test(name.trim()) && t("keys.badName")),
    scopes: reach === "some" && scopes.length === 0 && t("faults.pickOne"),
  });

  return (
    <Editor section="keys" initial={initial} check={check} save={save} onSaved={() => {}}>
      {(form) => (
        <Fields>
          <TextInput
            label={t("fields.name")}
            description={t("keys.nameHint")}
            maxLength={64}
            {...form.getInputProps("name")}
          />
          <Choices
            label={t("users.role")}
            options={roles.map((value) => ({
              value,
              label: t(`roles.${value}`),
              description: t(`roles.${value}Hint`),
            }))}
            {...form.getInputProps("role")}
          />
          {form.values.role !== "admin" && (
            <MultiSelect
              label={t("queues.title")}
              description={t("keys.queuesHint")}
              searchable
              hidePickedOptions
              data={queues.map(queueOption)}
              {...form.getInputProps("queues")}
            />
          )}
          <Choices
            label={t("keys.reach")}
            options={(["everything", "some"] as const).map((value) => ({
              value,
              label: t(`keys.${value}`),
              description: t(`keys.${value}Hint`),
            }))}
            {...form.getInputProps("reach")}
          />
          {form.values.reach === "some" && <Scopes {...form.getInputProps("scopes")} />}
        </Fields>
      )}
    </Editor>
  );
}

function Created({ name, secret }: { name: string; secret: string }) {
  const t = useT();
  return (
    <Screen within="keys" title={name}>
      <Fields>
        <Alert color="yellow" icon={<IconAlertTriangle aria-hidden />} title={t("keys.once")}>
          {t("keys.onceHint")}
        </Alert>
        <CopyField label={t("keys.key")} description={t("keys.keyHint")} value={secret} />
      </Fields>
      <Button component={Link} to={listPath("keys")} ml="auto">
        {t("keys.copied")}
      </Button>
    </Screen>
  );
}
