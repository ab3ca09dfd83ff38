import { Alert, Anchor, Button, PasswordInput, Stack, TextInput } from "@mantine/core";
import { isNotEmpty, useForm } from "@mantine/form";
import { useQuery } from "@tanstack/react-query";
import { Link, Navigate, useLocation, useSearchParams } from "react-router";
import { api, ok } from "../api";
import { meQuery } from "../api/me";
import { useT } from "../texts";
import { Entrance } from "./Entrance";
import { useEntrance, useNeedsSetup } from "./session";

/** Where to go afterwards: only ever a page of the console. */
function useNext(): string {
  const next = useSearchParams()[0].get("next") ?? "";
  return /^\/[a-z]/.test(next) ? next : "/";
}

export function LoginPage() {
  const t = useT();
  const next = useNext();
  const ended = useLocation().state?.ended;
  const me = useQuery(meQuery).data;
  const needsSetup = useNeedsSetup();
  const form = useForm({
    initialValues: { email: "", password: "" },
    validate: { email: isNotEmpty(t("fields.required")), password: isNotEmpty(t("fields.required")) },
  });
  const login = useEntrance((body: typeof form.values) => ok(api.POST("/auth/login", { body })), next);

  if (me) return <Navigate to={next} replace />;
  return (
    <Entrance
      title={t("login.title")}
      description={t(ended ? "login.ended" : "login.hint")}
      error={login.error}
      footnote={t("login.forgot")}
    >
      {/* The form stays: there may be other users, made on the command line. */}
      {needsSetup && (
        <Alert color="yellow" role="status" p="sm">
          {t("login.noAdmin")}{" "}
          <Anchor component={Link} to="/setup" inherit>
            {t("login.setUp")}
          </Anchor>
        </Alert>
      )}
      <form noValidate onSubmit={form.onSubmit((values) => login.mutate(values))}>
        <Stack gap="md">
          <TextInput
            label={t("fields.email")}
            type="email"
            autoComplete="username"
            autoFocus
            {...form.getInputProps("email")}
          />
          <PasswordInput
            label={t("fields.password")}
            autoComplete="current-password"
            {...form.getInputProps("password")}
          />
          <Button type="submit" mt={4} loading={login.isPending}>
            {t("login.submit")}
          </Button>
        </Stack>
      </form>
    </Entrance>
  );
}
