import { Button } from "@mantine/core";
import { IconAlertTriangle, IconDeviceMobile, IconPlayerPause } from "@tabler/icons-react";
import { useState } from "react";
import { api, ok } from "../../api";
import { useFormat } from "../../i18n";
import { notifyDone } from "../../ui";
import { about, useChange } from "../data/tickets";
import type { Ticket } from "../data/types";
import { Dialog } from "../dialogs/Dialog";
import { useT } from "../texts";
import css from "./conversation.module.css";

/** What is out of the ordinary about an open ticket, and the way out of it. */
export function Banners({ ticket, workable }: { ticket: Ticket; workable: boolean }) {
  const t = useT();
  const format = useFormat();
  const [resetting, setResetting] = useState(false);
  const resume = useChange(() => ok(api.POST("/tickets/{id}/resume", about(ticket))), false);
  const reset = useChange(async () => {
    await ok(api.POST("/sessions/{id}/reset", about({ id: ticket.sessionId })));
    notifyDone(t("banner.wasReset"));
  });
  const inApp = ticket.openReason === "app_reply" && !ticket.assignee;
  const frozen = ticket.openReason === "error";
  return (
    <>
      {ticket.cause && (
        <div className={css.banner} data-tone="danger">
          <IconAlertTriangle size={18} />
          <div>
            <b>{t(ticket.kind === "ai" ? "banner.aiError" : frozen ? "banner.error" : "banner.cause")}</b>{" "}
            {ticket.cause}
          </div>
          {workable && frozen && (
            <Button size="xs" variant="default" onClick={() => setResetting(true)}>
              {t("banner.reset")}
            </Button>
          )}
        </div>
      )}
      {ticket.heldUntil && (
        <div className={css.banner}>
          {inApp ? <IconDeviceMobile size={18} /> : <IconPlayerPause size={18} />}
          <div>{t(inApp ? "banner.inApp" : "banner.held", { time: format.dateTime(ticket.heldUntil) })}</div>
          {workable && !inApp && (
            <Button size="xs" variant="default" loading={resume.isPending} onClick={() => resume.mutate()}>
              {t("action.resume")}
            </Button>
          )}
        </div>
      )}
      {resetting && (
        <Dialog
          title={t("banner.reset")}
          action={t("banner.reset")}
          change={reset}
          onSubmit={() => reset.mutate(undefined, { onSuccess: () => setResetting(false) })}
          onClose={() => setResetting(false)}
        >
          {t("banner.resetHint")}
        </Dialog>
      )}
    </>
  );
}
