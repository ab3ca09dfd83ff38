import { BaseEdge, type EdgeProps, getBezierPath, getSmoothStepPath } from "@xyflow/react";
import { useStudio } from "../builder/store";
import classes from "./canvas.module.css";
import type { Arrow } from "./graph";

export function ArrowLine({ data, selected, markerEnd, ...ends }: EdgeProps<Arrow>) {
  const { from = "", to = "", first, crowded } = data ?? {};
  const near = useStudio(({ selected }) => selected.length === 1 && (selected[0] === from || selected[0] === to));
  const count = useStudio(({ marks }) => (first ? marks.traffic?.[from]?.[to] : undefined));
  if (crowded && !near && !selected && !count) return null;
  const back = ends.targetX < ends.sourceX;
  const [path, labelX, labelY] = back
    ? getSmoothStepPath({ ...ends, borderRadius: 14, offset: 22 })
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
