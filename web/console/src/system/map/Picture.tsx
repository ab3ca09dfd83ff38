import { useElementSize } from "@mantine/hooks";
import { Handle, type Node, type NodeProps, Position, ReactFlow } from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import { useT } from "../texts";
import { type Card, layOut, leastWidth, type stages } from "./layout";
import classes from "./picture.module.css";
import { Opener, RoleCard } from "./RoleCard";
import type { Survey } from "./survey";

const ends = (
  <>
    <Handle type="target" position={Position.Left} isConnectable={false} />
    <Handle type="source" position={Position.Right} isConnectable={false} />
  </>
);

function StageTitle({ data }: NodeProps<Node<{ stage: (typeof stages)[number] }>>) {
  return <div className={classes.stage}>{useT()(`map.stages.${data.stage}`)}</div>;
}

const nodeTypes = {
  stage: StageTitle,
  joint: () => <div className={classes.joint}>{ends}</div>,
  card: ({ data }: NodeProps<Node<Card>>) => (
    <>
      <RoleCard {...data} />
      {ends}
    </>
  ),
};

/** It takes the width that it is given, and is a part of the page: nothing in it pans or zooms. */
export default function Picture({ survey, open }: { survey: Survey; open(name: string): void }) {
  const t = useT();
  const { ref, width } = useElementSize();
  const zoom = Math.min(width / leastWidth, 1);
  const { nodes, edges, height } = layOut(survey, Math.max(width, leastWidth));
  return (
    <section
      ref={ref}
      className={classes.picture}
      style={{ height: height * (zoom || 1) }}
      aria-label={t("map.views.picture")}
    >
      {width > 0 && (
        <Opener value={open}>
          <ReactFlow
            nodes={nodes}
            edges={edges}
            nodeTypes={nodeTypes}
            viewport={{ x: 0, y: 0, zoom }}
            minZoom={0.1}
            nodesDraggable={false}
            nodesFocusable={false}
            edgesFocusable={false}
            elementsSelectable={false}
            panOnDrag={false}
            zoomOnScroll={false}
            zoomOnPinch={false}
            zoomOnDoubleClick={false}
            preventScrolling={false}
            panActivationKeyCode={null}
            disableKeyboardA11y
            attributionPosition="top-right"
          />
        </Opener>
      )}
    </section>
  );
}
