import { useReducedMotion } from "@mantine/hooks";
import { useReactFlow, type Viewport } from "@xyflow/react";
import { type RefObject, useEffect } from "react";
import { useStudio, useStudioStore } from "../builder/store";
import type { Definition } from "../model/definition";
import { outlineOf, sizes } from "../model/outline";

const margin = 48;
const readableZoom = 0.6;

/** The whole flow if it can then be read, or else its start. */
export function firstView({ blocks, start }: Definition): { fitView: true } | { defaultViewport: Viewport } {
  const places = Object.values(blocks).flatMap(({ position }) => position ?? []);
  const span = (axis: "x" | "y") =>
    Math.max(...places.map((at) => at[axis])) - Math.min(...places.map((at) => at[axis]));
  if (places.length > 1 && span("x") < 1500 && span("y") < 1000) return { fitView: true };
  const { x, y } = blocks[start]?.position ?? places[0] ?? { x: 0, y: 0 };
  const zoom = places.length > 1 ? 0.8 : 1;
  return { defaultViewport: { x: margin - x * zoom, y: 3 * margin - y * zoom, zoom } };
}

/** Answers the studio's `reveal`, by moving the view no more than it takes. */
export function useRevealing(canvas: RefObject<HTMLElement | null>): void {
  const store = useStudioStore();
  const focus = useStudio((studio) => studio.focus);
  const { getViewport, setViewport } = useReactFlow();
  const duration = useReducedMotion(false, { getInitialValueInEffect: false }) ? 0 : 250;
  useEffect(() => {
    // A pane that opens in the same breath takes some of the room.
    const frame = requestAnimationFrame(() => {
      const block = focus && store.getState().definition.blocks[focus.block];
      if (!block?.position || !canvas.current) return;
      const view = getViewport();
      const zoom = view.zoom < readableZoom ? 0.9 : view.zoom;
      const shift = (offset: number, start: number, length: number, room: number) => {
        const [least, most] = [margin - start * zoom, room - margin - (start + length) * zoom];
        const far = zoom !== view.zoom || offset < least - room / 2 || offset > most + room / 2;
        return far ? (least + most) / 2 : Math.max(least, Math.min(offset, most));
      };
      const x = shift(view.x, block.position.x, sizes.width, canvas.current.clientWidth);
      const y = shift(view.y, block.position.y, outlineOf(block).height, canvas.current.clientHeight);
      void setViewport({ x, y, zoom }, { duration, interpolate: "linear" });
    });
    return () => cancelAnimationFrame(frame);
  }, [focus, store, canvas, getViewport, setViewport, duration]);
}
