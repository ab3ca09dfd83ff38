import { CloseButton, Title } from "@mantine/core";
import { useMediaQuery, useWindowEvent } from "@mantine/hooks";
import { lazy, type ReactNode, Suspense, useCallback, useEffect, useState } from "react";
import { LeaveGuard } from "../../kit/LeaveGuard";
import { PageSkeleton, useTitle } from "../../ui";
import { Canvas } from "../canvas/Canvas";
import { BlockForm } from "../inspector/BlockForm";
import { outlineOf } from "../model/outline";
import { useT } from "../texts";
import classes from "./builder.module.css";
import { useChecking } from "./findings";
import { useKeeper } from "./keeper";
import { Notices } from "./Notices";
import { type PanelName, panels } from "./panels";
import { useStudio, useStudioStore } from "./store";
import { Toolbar, type View } from "./Toolbar";

const YamlView = lazy(() => import("../yaml/YamlView"));

/** `unreadable` is a draft that only YAML can show. */
export function Workbench({ unreadable }: { unreadable?: unknown }) {
  const t = useT();
  const store = useStudioStore();
  const [view, setView] = useState<View>(unreadable === undefined ? "canvas" : "yaml");
  // While YAML has not been taken into the definition, nothing may go on without it.
  const [yamlAhead, setYamlAhead] = useState(unreadable !== undefined);
  const [panel, setPanel] = useState<PanelName>();
  const [front, setFront] = useState<"block" | "panel">("block");
  const selected = useStudio(({ selected }) => (selected.length === 1 ? selected[0] : undefined));
  const kind = useStudio(({ definition }) => outlineOf(definition.blocks[selected ?? ""] ?? {}).kind);
  const stuck = useKeeper(({ theirs, failure }) => Boolean(theirs || failure));
  const roomForBoth = useMediaQuery("(width >= 100em)", false, { getInitialValueInEffect: false });
  const showBlock = useCallback(() => setFront("block"), []);
  useTitle(useStudio(({ name }) => name));
  useChecking();
  useUndoKeys();
  useEffect(
    () => store.subscribe((now, before) => now.selected !== before.selected && showBlock()),
    [store, showBlock],
  );

  const blockShown = view === "canvas" && selected !== undefined && (roomForBoth || front === "block" || !panel);
  const panelHidden = blockShown && !roomForBoth;
  const Content = panel && panels[panel].Content;
  const toggle = (name: PanelName) => {
    setPanel(name === panel && !panelHidden ? undefined : name);
    setFront("panel");
  };

  return (
    <div className={classes.workbench} data-immersive>
      <LeaveGuard dirty={stuck || yamlAhead} />
      <Toolbar
        view={view}
        onView={setView}
        yamlAhead={yamlAhead}
        panel={panelHidden ? undefined : panel}
        onPanel={toggle}
      />
      <Notices />
      <div className={classes.row}>
        {view === "canvas" ? (
          <Canvas onOpen={showBlock} />
        ) : (
          <Suspense fallback={<PageSkeleton />}>
            <YamlView unreadable={unreadable} onAhead={setYamlAhead} />
          </Suspense>
        )}
        {blockShown && (
          <Pane
            title={t(`kinds.${kind}.title`)}
            label={t("panels.block")}
            edits
            onClose={() => store.getState().select([])}
          >
            <BlockForm key={selected} name={selected} />
          </Pane>
        )}
        {Content && (
          // It is only hidden, so that a trial goes on after a block has been mended.
          <Pane
            title={t(`panels.${panel}`)}
            hidden={panelHidden}
            edits={panel === "settings"}
            onClose={() => setPanel(undefined)}
          >
            <Content />
          </Pane>
        )}
      </div>
    </div>
  );
}

interface PaneProps {
  title: string;
  label?: string;
  hidden?: boolean;
  /** Its fields are the definition's, so undoing in them is the builder's. */
  edits: boolean;
  onClose(): void;
  children: ReactNode;
}

function Pane({ title, label = title, hidden, edits, onClose, children }: PaneProps) {
  const t = useT();
  return (
    <aside className={classes.pane} aria-label={label} hidden={hidden} data-edits={edits || undefined}>
      <header className={classes.paneHead}>
        <Title order={2} size="h3">
          {title}
        </Title>
        <CloseButton aria-label={t("panels.close")} onClick={onClose} />
      </header>
      {children}
    </aside>
  );
}

function useUndoKeys(): void {
  const store = useStudioStore();
  useWindowEvent("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    const target = event.target as HTMLElement;
    if (target.closest("input, textarea, [contenteditable], [role=dialog]") && !target.closest("[data-edits]")) return;
    event.preventDefault();
    store.getState()[key === "y" || event.shiftKey ? "redo" : "undo"]();
  });
}
