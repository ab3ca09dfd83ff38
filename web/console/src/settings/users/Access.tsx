import { Button, Group, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ConfirmButton } from "../../kit/ConfirmButton";
import { Fields } from "../../kit/Editor";
import { notifyDone } from "../../ui";
import { useT } from "../texts";
import { type User, useUserChanges } from "./api";

/** What takes effect at once, without Save. */
export function Access({ user: { id, name, disabled } }: { user: User }) {
  const t = useT();
  const { change, logOut } = useUserChanges();
  const enabling = useMutation({
    mutationFn: () => change(id, { disabled: false }),
    onSuccess: () => notifyDone(t("users.enabled")),
  });
  const line = (text: string) => (
    <Text flex="1 1 260px" c="dimmed" fz={13}>
      {text}
    </Text>
  );
  return (
    <Fields title={t("users.access")}>
      {!disabled && (
        <Group>
          {line(t("users.logOutHint"))}
          <ConfirmButton
            size="xs"
            c="var(--text)"
            label={t("users.logOut")}
            question={t("users.logOutQuestion", { name })}
            consequence={t("users.logOutHint")}
            done={t("users.loggedOut")}
            act={() => logOut(id)}
          />
        </Group>
      )}
      <Group>
        {line(t(disabled ? "users.enableHint" : "users.disableHint"))}
        <ConfirmButton
          display={disabled ? "none" : undefined}
          size="xs"
          label={t("users.disable")}
          question={t("users.disableQuestion", { name })}
          consequence={t("users.disableHint")}
          done={t("users.disabledDone")}
          act={() => change(id, { disabled: true })}
        />
        {disabled && (
          <Button size="xs" variant="default" loading={enabling.isPending} onClick={() => enabling.mutate()}>
            {t("users.enable")}
          </Button>
        )}
      </Group>
    </Fields>
  );
}
