import { Panel, type Rect, useReactFlow, useViewportStore } from "@xyflow/react";
import { type PointerEvent, useMemo } from "react";
import { useT } from "../texts";
import classes from "./canvas.module.css";
import type { BlockNode } from "./graph";

const size = { width: 150, height: 100 };
const margin = 6;
const leastFrame = 6;

/** A point of the flow is on the map at `x + scale * point.x`. */
interface Projection {
  x: number;
  y: number;
  scale: number;
}

function project(boxes: Rect[]): Projection {
  const [left, top] = [Math.min(...boxes.map(({ x }) => x)), Math.min(...boxes.map(({ y }) => y))];
  const right = Math.max(...boxes.map(({ x, width }) => x + width));
  const bottom = Math.max(...boxes.map(({ y, height }) => y + height));
  const scale = Math.min((size.width - 2 * margin) / (right - left), (size.height - 2 * margin) / (bottom - top));
  return { x: (size.width - scale * (left + right)) / 2, y: (size.height - scale * (top + bottom)) / 2, scale };
}

/** A map of the flow. The library's own is drawn again at every frame of a move, and the whole flow with it. */
export function Overview({ nodes }: { nodes: BlockNode[] }) {
  const t = useT();
  const { setCenter, getZoom, zoomTo } = useReactFlow();
  const { map, path } = useMemo(() => {
    const boxes = nodes.map(({ position, width = 0, height = 0 }) => ({ ...position, width, height }));
    const path = boxes.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");
    return { map: project(boxes), path };
  }, [nodes]);

  function goThere({ currentTarget, pointerId, clientX, clientY, type }: PointerEvent) {
    if (type === "pointerdown") currentTarget.setPointerCapture(pointerId);
    else if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, top } = currentTarget.getBoundingClientRect();
    void setCenter((clientX - left - map.x) / map.scale, (clientY - top - map.y) / map.scale, { zoom: getZoom() });
  }

  return (
    <Panel position="bottom-right" className={classes.overview}>
      <svg
        {...size}
        role="img"
        aria-label={t("canvas.map")}
        onPointerDown={goThere}
        onPointerMove={goThere}
        onWheel={({ deltaY }) => zoomTo(getZoom() * 2 ** (-deltaY / 500))}
      >
        <path d={path} transform={`translate(${map.x} ${map.y}) scale(${map.scale})`} />
      </svg>
      <Frame {...map} />
    </Panel>
  );
}

/** What is in view. It stops at the map's edge, to show which way the flow lies. */
function Frame(map: Projection) {
  const { transform, width, height } = useViewportStore();
  const scale = map.scale / transform[2];
  const side = (start: number, length: number, room: number) => {
    const shown = Math.round(Math.max(leastFrame, length));
    const at = start - (shown - length) / 2;
    return [Math.round(Math.max(leastFrame - shown, Math.min(at, room - leastFrame))), shown];
  };
  const [x, across] = side(map.x - transform[0] * scale, width * scale, size.width);
  const [y, down] = side(map.y - transform[1] * scale, height * scale, size.height);
  return <div className={classes.frame} style={{ translate: `${x}px ${y}px`, width: across, height: down }} />;
}
