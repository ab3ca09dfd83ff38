import { Button, Group, Modal, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useBlocker } from "react-router";
import { useT } from "./texts";

/** Options for a navigation that loses nothing, after saving or deleting. */
export const leaving = { state: "settled" };

/** Asks before what was typed is lost. */
export function LeaveGuard({ dirty }: { dirty: boolean }) {
  const t = useT();
  const blocker = useBlocker(
    ({ nextLocation, historyAction }) => dirty && (historyAction === "POP" || nextLocation.state !== leaving.state),
  );
  useWindowEvent("beforeunload", (event) => dirty && event.preventDefault());
  const stay = () => blocker.reset?.();
  return (
    <Modal opened={blocker.state === "blocked"} onClose={stay} title={t("editor.leave")} withCloseButton={false}>
      <Text>{t("editor.leaveHint")}</Text>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={stay} data-autofocus>
          {t("editor.stay")}
        </Button>
        <Button color="red.9" onClick={() => blocker.proceed?.()}>
          {t("editor.discard")}
        </Button>
      </Group>
    </Modal>
  );
}
