import { Button, Text, Tooltip } from "@mantine/core";
import { IconHourglassHigh, IconTemplate } from "@tabler/icons-react";
import { useFormat, useNow } from "../../i18n";
import type { Ticket } from "../data/types";
import { useT } from "../texts";
import css from "./composer.module.css";

/** Whether the customer may still be written to freely, and for how many milliseconds if that has an end. */
export function useWindow({ windowOpen, windowClosesAt }: Ticket): { open: boolean; left?: number } {
  const now = useNow(5000);
  const left = windowClosesAt ? Date.parse(windowClosesAt) - now : undefined;
  return { open: windowOpen && (left === undefined || left > 0), left };
}

export function Countdown({ left }: { left: number }) {
  const t = useT();
  const time = useFormat().duration(left);
  return (
    <Tooltip label={t("window.hint")} multiline maw={260}>
      <span className={css.window} data-short={left < 3_600_000} role="timer">
        <IconHourglassHigh size={13} />
        {t("window.left", { time })}
      </span>
    </Tooltip>
  );
}

export function WindowClosed({ ticket, onTemplate }: { ticket: Ticket; onTemplate(): void }) {
  const t = useT();
  const whatsApp = ticket.channelType === "whatsapp";
  return (
    <div className={css.closed}>
      <div>
        <Text fw={560}>{t(ticket.windowClosesAt ? "window.closed" : "window.unopened")}</Text>
        <Text size="xs" c="dimmed">
          {t(whatsApp ? "window.whatsapp" : "window.instagram")}
        </Text>
      </div>
      {whatsApp && (
        <Button leftSection={<IconTemplate size={16} />} onClick={onTemplate}>
          {t("template.title")}
        </Button>
      )}
    </div>
  );
}
