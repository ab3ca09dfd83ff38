import { Alert, Button, Group, Modal, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { FormEvent, ReactNode } from "react";
import { problemMessage } from "../../api";
import { useT } from "./texts";

interface Props {
  title: string;
  action: string;
  ready?: boolean;
  submit(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** A few fields and a button. A refusal stays in the dialog, with what was typed. */
export function AskDialog({ title, action, ready = true, submit, onClose, children }: Props) {
  const t = useT();
  const sending = useMutation({ mutationFn: submit, onSuccess: onClose, meta: { inline: true } });
  const onSubmit = (event: FormEvent) => {
    event.preventDefault();
    if (ready) sending.mutate();
  };
  return (
    <Modal opened title={title} onClose={onClose} withCloseButton={false}>
      <form onSubmit={onSubmit}>
        <Stack gap="sm">
          {children}
          {sending.error && <Alert color="red">{problemMessage(sending.error)}</Alert>}
          <Group justify="flex-end" gap="xs" mt="xs">
            <Button variant="default" onClick={onClose}>
              {t("cancel")}
            </Button>
            <Button type="submit" disabled={!ready} loading={sending.isPending}>
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
