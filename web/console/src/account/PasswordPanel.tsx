import { Button, PasswordInput, SimpleGrid } from "@mantine/core";
import { isNotEmpty, useForm } from "@mantine/form";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { api, isProblem, ok, problemMessage, useMe } from "../api";
import { checkPassword, minPasswordLength } from "../auth/password";
import { useT } from "../texts";
import { notifyDone, notifyProblem, Panel } from "../ui";

export function PasswordPanel() {
  const t = useT();
  const me = useMe();
  const queries = useQueryClient();
  const form = useForm({
    initialValues: { current: "", new: "" },
    validate: { current: isNotEmpty(t("fields.required")), new: checkPassword },
  });
  const change = useMutation({
    mutationFn: (body: typeof form.values) => ok(api.PUT("/me/password", { body })),
    onSuccess() {
      form.reset();
      notifyDone(t("account.changed"));
      void queries.invalidateQueries({ queryKey: ["me", "sessions"] });
    },
    onError(error) {
      if (isProblem(error, "bad-login")) form.setFieldError("current", t("account.wrong"));
      else if (isProblem(error, "weak-password")) form.setFieldError("new", problemMessage(error));
      else notifyProblem(error);
    },
  });
  return (
    <Panel title={t("fields.password")} description={t("account.passwordHint")}>
      <form noValidate onSubmit={form.onSubmit((values) => change.mutate(values))}>
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={me.email} />
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <PasswordInput
            label={t("account.current")}
            autoComplete="current-password"
            {...form.getInputProps("current")}
          />
          <PasswordInput
            label={t("account.new")}
            placeholder={t("fields.passwordRule", { min: minPasswordLength })}
            autoComplete="new-password"
            {...form.getInputProps("new")}
          />
        </SimpleGrid>
        <Button type="submit" mt="md" loading={change.isPending}>
          {t("account.change")}
        </Button>
      </form>
    </Panel>
  );
}
