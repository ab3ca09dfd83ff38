import { BaseEdge, type EdgeProps, getBezierPath, getSmoothStepPath } from "@xyflow/react";
import { useStudio } from "../builder/store";
import { sizes } from "../model/outline";
import classes from "./canvas.module.css";
import type { Arrow } from "./graph";

const clearance = 32;

export function ArrowLine({ data, selected, markerEnd, ...ends }: EdgeProps<Arrow>) {
  const { from = "", to = "", first, crowded, drop = 0 } = data ?? {};
  const near = useStudio(({ selected }) => selected.length === 1 && (selected[0] === from || selected[0] === to));
  const count = useStudio(({ marks }) => (first ? marks.traffic?.[from]?.[to] : undefined));
  if (crowded && !near && !selected && !count) return null;
  const turns = ends.targetX < ends.sourceX;
  const aboveTarget = ends.targetY - sizes.head / 2 - clearance;
  const back = turns && aboveTarget <= ends.sourceY;
  // A way back goes over both blocks, not behind all that lie between them.
  const centerY = back ? Math.min(ends.sourceY - drop - clearance, aboveTarget) : aboveTarget;
  const [path, labelX, labelY] = turns
    ? getSmoothStepPath({ ...ends, centerY, borderRadius: 14, offset: 22 })
    : getBezierPath(ends);
  return (
    <BaseEdge
      path={path}
      markerEnd={markerEnd}
      className={classes.arrow}
      data-back={back || undefined}
      data-near={near || undefined}
      style={count ? { strokeWidth: 1.5 + Math.log10(count) * 1.5, stroke: "var(--accent)" } : undefined}
      label={count?.toLocaleString()}
      labelX={labelX}
      labelY={labelY}
      labelBgPadding={[5, 2]}
      labelBgBorderRadius={6}
    />
  );
}
