import { Button, Code, PasswordInput, Stack, Text, TextInput } from "@mantine/core";
import { isEmail, isNotEmpty, useForm } from "@mantine/form";
import { Link, useLocation } from "react-router";
import { api, ok } from "../api";
import { useT } from "../texts";
import { Entrance } from "./Entrance";
import { checkPassword, minPasswordLength } from "./password";
import { useEntrance, useNeedsSetup } from "./session";

/** Makes the first admin, for whoever has the link from the server's log. */
export function SetupPage() {
  const t = useT();
  const token = useLocation().hash.slice(1);
  const needsSetup = useNeedsSetup();
  const form = useForm({
    initialValues: { name: "", email: "", password: "" },
    validate: { name: isNotEmpty(t("fields.required")), email: isEmail(t("fields.badEmail")), password: checkPassword },
  });
  const setup = useEntrance((values: typeof form.values) =>
    ok(api.POST("/auth/setup", { body: { ...values, token } })),
  );

  if (needsSetup === false) {
    return (
      <Entrance title={t("setup.doneTitle")} description={t("setup.doneHint")}>
        <Button component={Link} to="/login">
          {t("login.submit")}
        </Button>
      </Entrance>
    );
  }
  if (!token) {
    return (
      <Entrance title={t("setup.title")} description={t("setup.needsLink")}>
        <Text c="dimmed">{t("setup.orCommand")}</Text>
        <Code block>flowai user create EMAIL --role admin</Code>
        <Button component={Link} to="/login" variant="default">
          {t("login.submit")}
        </Button>
      </Entrance>
    );
  }
  return (
    <Entrance title={t("setup.title")} description={t("setup.hint")} error={setup.error}>
      <form noValidate onSubmit={form.onSubmit((values) => setup.mutate(values))}>
        <Stack gap="md">
          <TextInput label={t("fields.name")} autoComplete="name" autoFocus {...form.getInputProps("name")} />
          <TextInput label={t("fields.email")} type="email" autoComplete="username" {...form.getInputProps("email")} />
          <PasswordInput
            label={t("fields.password")}
            placeholder={t("fields.passwordRule", { min: minPasswordLength })}
            autoComplete="new-password"
            {...form.getInputProps("password")}
          />
          <Button type="submit" mt={4} loading={setup.isPending}>
            {t("setup.submit")}
          </Button>
        </Stack>
      </form>
    </Entrance>
  );
}
