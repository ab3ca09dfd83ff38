import { Alert, Button, Group, Modal, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { problemMessage } from "../../api";
import { useT } from "../texts";
import { useFocusBack } from "./focus";

interface Props {
  title: string;
  /** The words on the button that does it. */
  action: string;
  ready?: boolean;
  change: { error: unknown; isPending: boolean };
  size?: string;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

/** A form in a modal. When it is refused it stays open, with the reason and all that was typed. */
export function Dialog({ title, action, ready = true, change, size, onSubmit, onClose, children }: Props) {
  const t = useT();
  useFocusBack();
  const submit = (event: { preventDefault(): void }) => {
    event.preventDefault();
    if (ready && !change.isPending) onSubmit();
  };
  return (
    <Modal opened onClose={onClose} title={title} size={size} closeButtonProps={{ "aria-label": t("dismiss") }}>
      <form
        onSubmit={submit}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)}
      >
        <Stack>
          {children}
          {!!change.error && <Alert color="red">{problemMessage(change.error)}</Alert>}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              {t("cancel")}
            </Button>
            <Button type="submit" disabled={!ready} loading={change.isPending} data-autofocus={ready || undefined}>
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
