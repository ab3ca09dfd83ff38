import { Alert, Button, type ButtonProps, Group, Modal, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { problemMessage } from "../api";
import { notifyDone } from "../ui";
import { useT } from "./texts";

interface Props extends ButtonProps {
  label: string;
  question: string;
  consequence: string;
  done: string;
  act(): Promise<unknown>;
  explain?(error: unknown): ReactNode;
  /** Confirms in the usual colour, and not in red. */
  harmless?: boolean;
  "aria-label"?: string;
}

/** Asks before something that is hard to undo. A refusal stays in the dialog. */
export function ConfirmButton({
  label,
  question,
  consequence,
  done,
  act,
  explain = problemMessage,
  harmless,
  ...button
}: Props) {
  const t = useT();
  const [opened, { open, close }] = useDisclosure();
  const action = useMutation({
    mutationFn: act,
    meta: { inline: true },
    onSuccess() {
      close();
      notifyDone(done);
    },
  });
  const ask = () => {
    action.reset();
    open();
  };
  return (
    <>
      <Button variant="default" c="var(--bad)" flex="none" {...button} onClick={ask}>
        {label}
      </Button>
      <Modal
        opened={opened}
        onClose={close}
        title={question}
        withCloseButton={false}
        styles={{ title: { overflowWrap: "anywhere", lineHeight: 1.3 } }}
      >
        {action.error ? <Alert color="red">{explain(action.error)}</Alert> : <Text>{consequence}</Text>}
        <Group justify="flex-end" gap="xs" mt="lg">
          <Button variant="default" onClick={close} data-autofocus>
            {t("editor.cancel")}
          </Button>
          <Button color={harmless ? undefined : "red.9"} loading={action.isPending} onClick={() => action.mutate()}>
            {label}
          </Button>
        </Group>
      </Modal>
    </>
  );
}
