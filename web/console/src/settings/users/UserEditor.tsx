import { Button, Group, MultiSelect, NumberInput, PasswordInput, TextInput } from "@mantine/core";
import { useRef, useState } from "react";
import { type Role, useMe } from "../../api";
import { checkPassword, minPasswordLength } from "../../auth/password";
import { Choices } from "../../kit/Choices";
import { CopyField } from "../../kit/CopyField";
import { type Faults, required } from "../../kit/checks";
import { Editor, Fields, Pair } from "../../kit/Editor";
import { randomSecret } from "../../kit/text";
import type { Form } from "../../kit/useEditing";
import { queueOption, type Stored } from "../../resources/api";
import { texts, useT } from "../texts";
import { Access } from "./Access";
import { queuesOf, type User, useUserChanges } from "./api";

interface Values {
  name: string;
  email: string;
  role: Role;
  capacity: number | "";
  queues: string[];
  password: string;
}

const roles = ["attendant", "supervisor", "admin"] as const;

function check({ name, email, capacity, password }: Values, isNew: boolean): Faults {
  return {
    name: required(name),
    email: isNew && (required(email) || (!/^[^\s@]+@[^\s@]+$/.test(email.trim()) && texts("problems.bad-email"))),
    capacity: required(String(capacity)),
    password: (isNew || password !== "") && (checkPassword(password) ?? false),
  };
}

export function UserEditor({ user, queues }: { user?: User; queues: Stored<"Queue">[] }) {
  const t = useT();
  const isMe = useMe().id === user?.id;
  const { create, change, move } = useUserChanges();
  const [initial] = useState<Values>({
    name: user?.name ?? "",
    email: user?.email ?? "",
    role: user?.role ?? "attendant",
    capacity: user?.capacity ?? 5,
    queues: user ? queuesOf(user.email, queues).map(({ name }) => name) : [],
    password: "",
  });
  // If the queues fail after the user has been made, trying again must not make another.
  const saved = useRef(user);

  async function save({ queues, email, ...values }: Values) {
    const fields = { ...values, capacity: Number(values.capacity) };
    // What was not touched here is not sent, so that it cannot undo somebody else's change.
    const touched = Object.entries(fields).filter(
      ([field, value]) => !user || value !== initial[field as keyof Values],
    );
    if (!saved.current) saved.current = await create({ ...fields, email });
    else if (touched.length > 0) await change(saved.current.id, Object.fromEntries(touched));
    await move(saved.current.email, initial.queues, queues);
  }

  return (
    <Editor section="users" title={user?.name} initial={initial} check={(values) => check(values, !user)} save={save}>
      {(form) => (
        <>
          <Fields>
            <Pair>
              <TextInput
                label={t("fields.name")}
                description={t("users.nameHint")}
                maxLength={100}
                {...form.getInputProps("name")}
              />
              <TextInput
                type="email"
                label={t("users.email")}
                description={t("users.emailHint")}
                readOnly={Boolean(saved.current)}
                variant={saved.current ? "filled" : "default"}
                {...form.getInputProps("email")}
              />
            </Pair>
            <Choices
              label={t("users.role")}
              description={user && t("users.roleHint")}
              options={roles.map((value) => ({
                value,
                label: t(`roles.${value}`),
                description: t(`roles.${value}Hint`),
              }))}
              {...form.getInputProps("role")}
            />
            <Pair>
              <MultiSelect
                label={t("queues.title")}
                description={t(queues.length > 0 ? "users.queuesHint" : "users.noQueues")}
                disabled={queues.length === 0}
                searchable
                hidePickedOptions
                data={queues.map(queueOption)}
                {...form.getInputProps("queues")}
              />
              <NumberInput
                label={t("users.capacity")}
                description={t("users.capacityHint")}
                min={0}
                max={1000}
                allowDecimal={false}
                allowNegative={false}
                hideControls
                {...form.getInputProps("capacity")}
              />
            </Pair>
          </Fields>
          {!isMe && <Password form={form} isNew={!user} />}
          {user && !isMe && <Access user={user} />}
        </>
      )}
    </Editor>
  );
}

function Password({ form, isNew }: { form: Form<Values>; isNew: boolean }) {
  const t = useT();
  const [generated, setGenerated] = useState<string>();
  const generate = () => {
    const password = [4, 4, 4, 4].map((length) => randomSecret(length)).join("-");
    setGenerated(password);
    form.setFieldValue("password", password);
  };
  return (
    <Fields>
      <PasswordInput
        label={t(isNew ? "users.password" : "users.newPassword")}
        description={t(isNew ? "users.passwordHint" : "users.newPasswordHint", { min: minPasswordLength })}
        autoComplete="new-password"
        visibilityToggleButtonProps={{ "aria-label": t("fields.reveal") }}
        {...form.getInputProps("password")}
      />
      {generated === form.values.password ? (
        <CopyField label={t("users.generated")} description={t("users.generatedHint")} value={generated} />
      ) : (
        <Group>
          <Button variant="default" size="xs" onClick={generate}>
            {t("users.generate")}
          </Button>
        </Group>
      )}
    </Fields>
  );
}
