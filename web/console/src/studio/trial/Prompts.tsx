import { Button } from "@mantine/core";
import { IconBolt, IconPlayerTrackNext, IconSparkles, IconUserCheck } from "@tabler/icons-react";
import { useState } from "react";
import { useFormat } from "../../i18n";
import { EventDialog, ReturnDialog } from "./dialogs";
import { useSetup } from "./session";
import { useT } from "./texts";
import css from "./trial.module.css";
import type { Standing } from "./types";
import type { Player } from "./usePlayer";
import { span } from "./values";

const look = { size: "compact-sm", variant: "default", radius: "xl", fw: 500 } as const;

/** Offers whatever the session waits for, other than a message. */
export function Prompts({ standing, player }: { standing: Standing; player: Player }) {
  const t = useT();
  const format = useFormat();
  const [, changeSetup] = useSetup();
  const [open, setOpen] = useState<"event" | "return">();
  const { now, wakeAt, awaits, handoff, frozen, agentOwes } = standing;
  if (!wakeAt && !handoff && !frozen) return null;

  const left = wakeAt ? Date.parse(wakeAt) - Date.parse(now) : 0;
  const dialog = { take: player.act, onClose: () => setOpen(undefined) };
  const askModel = () => {
    changeSetup({ askModel: true });
    player.send({ model: [] });
  };
  return (
    <div className={css.prompts}>
      {agentOwes && (
        <Button
          {...look}
          leftSection={<IconSparkles size={14} />}
          title={t("setup.askModelHint")}
          disabled={player.busy}
          onClick={askModel}
        >
          {t("prompts.askModel")}
        </Button>
      )}
      {awaits && (
        <Button {...look} leftSection={<IconBolt size={14} />} onClick={() => setOpen("event")}>
          {t("event.title")}
        </Button>
      )}
      {(handoff || frozen) && (
        <Button {...look} leftSection={<IconUserCheck size={14} />} onClick={() => setOpen("return")}>
          {t("return.title")}
        </Button>
      )}
      {wakeAt && (
        <Button
          {...look}
          leftSection={<IconPlayerTrackNext size={14} />}
          onClick={() => player.send({ advance: span(left) })}
        >
          {t("prompts.skip", { time: format.duration(left) })}
        </Button>
      )}
      {open === "event" && <EventDialog {...dialog} eventKey={awaits ?? ""} />}
      {open === "return" && <ReturnDialog {...dialog} outcomes={standing.outcomes} />}
    </div>
  );
}
