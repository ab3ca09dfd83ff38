import { Alert, Button, Group, Modal, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { problemMessage } from "../api";
import { useRefresh } from "./api";
import { useT } from "./texts";

interface Props<Result> {
  title: string;
  label: string;
  disabled?: boolean;
  act(): Promise<Result>;
  onDone?(result: Result): void;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is drawn. A refusal stays in it. */
export function FormDialog<Result>({ title, label, disabled, act, onDone, onClose, children }: Props<Result>) {
  const t = useT();
  const refresh = useRefresh();
  const action = useMutation({
    mutationFn: act,
    meta: { inline: true },
    async onSuccess(result) {
      await refresh();
      onClose();
      onDone?.(result);
    },
  });
  return (
    <Modal opened onClose={onClose} title={title} withCloseButton={false}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          action.mutate();
        }}
      >
        <Stack>
          {children}
          {action.error && <Alert color="red">{problemMessage(action.error)}</Alert>}
        </Stack>
        <Group justify="flex-end" gap="xs" mt="lg">
          <Button variant="default" onClick={onClose}>
            {t("cancel")}
          </Button>
          <Button type="submit" loading={action.isPending} disabled={disabled}>
            {label}
          </Button>
        </Group>
      </form>
    </Modal>
  );
}
