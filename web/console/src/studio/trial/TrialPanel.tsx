import { Tabs } from "@mantine/core";
import { useState } from "react";
import { Chat } from "./Chat";
import { SavedTests } from "./SavedTests";
import { SetupForm } from "./SetupForm";
import { useT } from "./texts";
import css from "./trial.module.css";

const views = { chat: Chat, setup: SetupForm, tests: SavedTests };
type View = keyof typeof views;

/** Talks to the definition on the screen, as a made-up customer. */
export function TrialPanel() {
  const t = useT();
  const [view, setView] = useState<View>("chat");
  const Shown = views[view];
  return (
    <Tabs className={css.panel} value={view} onChange={(next) => setView(next as View)}>
      <Tabs.List grow>
        {(Object.keys(views) as View[]).map((name) => (
          <Tabs.Tab key={name} value={name}>
            {t(`views.${name}`)}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value={view} className={css.panel}>
        <Shown />
      </Tabs.Panel>
    </Tabs>
  );
}
