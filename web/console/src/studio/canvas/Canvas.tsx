import { Menu } from "@mantine/core";
import { useMediaQuery } from "@mantine/hooks";
import { IconSitemap } from "@tabler/icons-react";
import { type OnConnectEnd, ReactFlow, SelectionMode, useReactFlow, useViewportStore } from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import { type DragEvent, type KeyboardEvent, useMemo, useRef, useState } from "react";
import { EmptyState } from "../../ui";
import { useStudioStore } from "../builder/store";
import type { Position } from "../model/definition";
import { removeBlocks } from "../model/edits";
import { type Kind, sizes } from "../model/outline";
import { connect, disconnect, portsOf } from "../model/ports";
import { useT } from "../texts";
import { ArrowLine } from "./ArrowLine";
import { BlockCard } from "./BlockCard";
import { Controls, fitting } from "./Controls";
import classes from "./canvas.module.css";
import { Dots } from "./Dots";
import { nameOf } from "./graph";
import { dragType, kinds } from "./kinds";
import { Overview } from "./Overview";
import { Palette, PaletteMenu } from "./Palette";
import { grid, type Source, useAdding } from "./useAdding";
import { useClipboard } from "./useClipboard";
import { useGraph } from "./useGraph";
import { firstView, useRevealing } from "./useRevealing";
import { useSliding } from "./useSliding";

const nodeTypes = { block: BlockCard };
const edgeTypes = { arrow: ArrowLine };
const snapGrid: [number, number] = [grid, grid];
const farZoom = 0.4;
const fewEnoughToSee = 12;

/** `onOpen` is called when a block is clicked, even if it was selected. */
export function Canvas({ onOpen }: { onOpen(): void }) {
  const t = useT();
  const store = useStudioStore();
  const element = useRef<HTMLDivElement>(null);
  const { screenToFlowPosition } = useReactFlow();
  const { nodes, arrows, onNodesChange, onEdgesChange } = useGraph();
  const add = useAdding();
  const duplicate = useClipboard(element);
  const [view] = useState(() => firstView(store.getState().definition));
  const [looseEnd, setLooseEnd] = useState<Source & Position>();
  const afar = useViewportStore(({ transform }) => transform[2] < farZoom);
  const ariaLabels = useMemo(() => ({ "node.a11yDescription.default": t("canvas.keys") }), [t]);
  const narrow = useMediaQuery("(width < 68em)", false, { getInitialValueInEffect: false });
  useRevealing(element);
  useSliding(element);

  const under = ({ x, y }: Position, left: number) => {
    const at = screenToFlowPosition({ x, y });
    return { x: at.x - left, y: at.y - sizes.head / 2 };
  };

  // An arrow may be let go anywhere on a block, or on the bare canvas for a new one.
  const onConnectEnd: OnConnectEnd = (event, { fromNode, fromHandle }) => {
    const { clientX: x, clientY: y } = "changedTouches" in event ? (event.changedTouches[0] as Touch) : event;
    const { definition, changeBlock } = store.getState();
    const block = nameOf(fromNode?.id ?? "");
    const port = portsOf(definition.blocks[block] ?? {}).find(({ id }) => id === fromHandle?.id);
    const hit = document.elementFromPoint(x, y);
    const target = hit?.closest<HTMLElement>("[data-block]")?.dataset.block;
    if (!port || hit?.closest(".react-flow__handle")) return;
    if (target !== undefined) changeBlock(block, (draft) => connect(draft, port, target));
    else if (element.current?.contains(hit)) setLooseEnd({ block, port, x, y });
  };

  function onDrop(event: DragEvent) {
    const kind = event.dataTransfer.getData(dragType);
    if (Object.hasOwn(kinds, kind)) add(kind as Kind, under({ x: event.clientX, y: event.clientY }, sizes.width / 2));
  }

  const chosenArrows = arrows.filter(({ selected }) => selected);
  function remove() {
    const { definition, selected, change } = store.getState();
    change((draft) => {
      if (selected.length > 0) return removeBlocks(draft, selected);
      for (const [name, block] of Object.entries(definition.blocks)) {
        const cut = chosenArrows.filter(({ data }) => data?.from === name).map(({ sourceHandle }) => sourceHandle);
        const ports = portsOf(block).filter(({ id }) => cut.includes(id));
        if (ports.length > 0) disconnect(draft.blocks[name] ?? {}, ports);
      }
    });
    element.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    const { definition, select } = store.getState();
    const keys = `${event.ctrlKey || event.metaKey ? "mod+" : ""}${event.key}`;
    const act = {
      Delete: remove,
      Backspace: remove,
      "mod+d": duplicate,
      "mod+a": () => select(Object.keys(definition.blocks)),
    }[keys];
    if (!act) return;
    event.preventDefault();
    act();
  }

  return (
    <>
      {!narrow && <Palette />}
      <section
        ref={element}
        className={classes.canvas}
        aria-label={t("views.canvas")}
        tabIndex={-1}
        data-afar={afar || undefined}
        onKeyDown={onKeyDown}
        onDragOver={(event) => event.dataTransfer.types.includes(dragType) && event.preventDefault()}
        onDrop={onDrop}
      >
        <ReactFlow
          {...view}
          nodes={nodes}
          edges={arrows}
          nodeTypes={nodeTypes}
          edgeTypes={edgeTypes}
          onNodesChange={onNodesChange}
          onEdgesChange={onEdgesChange}
          onNodeClick={onOpen}
          onConnectEnd={onConnectEnd}
          onPaneClick={() => element.current?.focus()}
          fitViewOptions={fitting}
          minZoom={0.01}
          maxZoom={1.6}
          snapToGrid
          snapGrid={snapGrid}
          panOnScroll
          panOnScrollSpeed={1}
          selectNodesOnDrag={false}
          selectionMode={SelectionMode.Partial}
          connectOnClick={false}
          deleteKeyCode={null}
          panActivationKeyCode={null}
          edgesFocusable={false}
          ariaLabelConfig={ariaLabels}
        >
          {!afar && <Dots />}
          {nodes.length > fewEnoughToSee && !narrow && <Overview nodes={nodes} />}
          <Controls narrow={narrow} arrowChosen={chosenArrows.length > 0} duplicate={duplicate} remove={remove} />
        </ReactFlow>
        {nodes.length === 0 && (
          <div className={classes.empty}>
            <EmptyState icon={IconSitemap} title={t("canvas.empty")} description={t("canvas.emptyHint")} />
          </div>
        )}
      </section>
      {looseEnd && (
        <Menu opened onClose={() => setLooseEnd(undefined)} position="right-start">
          <Menu.Target>
            <span style={{ position: "fixed", left: looseEnd.x, top: looseEnd.y }} />
          </Menu.Target>
          <PaletteMenu onPick={(kind) => add(kind, under(looseEnd, 0), looseEnd)} />
        </Menu>
      )}
    </>
  );
}
