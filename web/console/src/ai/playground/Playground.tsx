import { ActionIcon, Button, CloseButton, Drawer, Textarea, Title } from "@mantine/core";
import { IconRefresh, IconSend2 } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { PartProps } from "../agents/values";
import { useT } from "../texts";
import classes from "./playground.module.css";
import { SceneFields } from "./SceneFields";
import { Transcript } from "./Transcript";
import { type Trial, useTrial } from "./useTrial";

interface Props extends PartProps {
  /** Where there is no room beside the form, it opens over it. */
  drawer?: { opened: boolean; onClose(): void };
}

export function Playground({ form, drawer }: Props) {
  const t = useT();
  const trial = useTrial(form);
  if (!drawer) return <Pane trial={trial} />;
  return (
    <Drawer {...drawer} position="right" withCloseButton={false} padding={0} styles={{ body: { height: "100%" } }}>
      <Pane trial={trial} close={<CloseButton aria-label={t("playground.close")} onClick={drawer.onClose} />} />
    </Drawer>
  );
}

function Pane({ trial, close }: { trial: Trial; close?: ReactNode }) {
  const t = useT();
  return (
    <aside className={classes.pane} data-beside={!close || undefined} aria-label={t("playground.title")}>
      <header>
        <Title order={2} size="h3" flex={1}>
          {t("playground.title")}
        </Title>
        {!trial.over && (trial.exchanges.length > 0 || trial.pending) && (
          <Button
            variant="subtle"
            color="gray"
            c="dimmed"
            size="compact-sm"
            leftSection={<IconRefresh size={16} aria-hidden />}
            onClick={trial.restart}
          >
            {t("playground.restart")}
          </Button>
        )}
        {close}
      </header>
      <div className={classes.scene}>
        <SceneFields scene={trial.scene} />
      </div>
      <Transcript trial={trial} />
      <footer>
        {trial.over ? (
          <Button
            variant="default"
            fullWidth
            leftSection={<IconRefresh size={16} aria-hidden />}
            onClick={trial.restart}
          >
            {t("playground.restart")}
          </Button>
        ) : (
          <Composer trial={trial} />
        )}
      </footer>
    </aside>
  );
}

function Composer({ trial: { draft, setDraft, say, pending } }: { trial: Trial }) {
  const t = useT();
  return (
    <>
      <Textarea
        flex={1}
        autosize
        maxRows={6}
        maxLength={16_000}
        data-autofocus
        aria-label={t("playground.message")}
        placeholder={t("playground.message")}
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          say(draft);
        }}
      />
      <ActionIcon
        size={36}
        variant="light"
        color="brand"
        aria-label={t("playground.send")}
        disabled={!draft.trim() || pending !== undefined}
        onClick={() => say(draft)}
      >
        <IconSend2 size={18} aria-hidden />
      </ActionIcon>
    </>
  );
}
