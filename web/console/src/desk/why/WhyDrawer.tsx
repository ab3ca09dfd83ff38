import { Drawer } from "@mantine/core";
import { lazy, Suspense } from "react";
import { RowsSkeleton } from "../../ui";
import { useT } from "../texts";

const Story = lazy(() => import("./Story"));

/** All that led to a message, and that came of it. It is open while there is a message. */
export function WhyDrawer({ chatId, messageId, onClose }: { chatId: string; messageId?: string; onClose(): void }) {
  const t = useT();
  return (
    <Drawer
      opened={messageId !== undefined}
      onClose={onClose}
      title={t("history.why")}
      position="right"
      size={560}
      closeButtonProps={{ "aria-label": t("dismiss") }}
    >
      <Suspense fallback={<RowsSkeleton />}>{messageId && <Story {...{ chatId, messageId }} />}</Suspense>
    </Drawer>
  );
}
