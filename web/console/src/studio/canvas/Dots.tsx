import { useViewportStore, ViewportPortal } from "@xyflow/react";
import { useId } from "react";
import classes from "./canvas.module.css";

const gap = 20;
const stride = 200 * gap;
const reach = 3 * stride;

/** A sheet of dots that slides with the flow. It follows the view in long strides, as a boundless one is drawn askew. */
export function Dots() {
  const id = useId();
  const centre = (offset: number, room: number, zoom: number) =>
    Math.round((room / 2 - offset) / zoom / stride) * stride;
  const x = useViewportStore(({ transform, width }) => centre(transform[0], width, transform[2]));
  const y = useViewportStore(({ transform, height }) => centre(transform[1], height, transform[2]));
  return (
    <ViewportPortal>
      <svg
        className={classes.dots}
        width={2 * reach}
        height={2 * reach}
        style={{ left: x - reach, top: y - reach }}
        aria-hidden="true"
      >
        <pattern id={id} x={-gap / 2} y={-gap / 2} width={gap} height={gap} patternUnits="userSpaceOnUse">
          <circle cx={gap / 2} cy={gap / 2} r={0.7} />
        </pattern>
        <rect width="100%" height="100%" fill={`url(#${id})`} />
      </svg>
    </ViewportPortal>
  );
}
