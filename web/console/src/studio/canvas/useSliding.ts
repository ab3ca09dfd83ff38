import { type Transform, useReactFlowStoreApi } from "@xyflow/react";
import { type RefObject, useEffect } from "react";

const restMs = 200;

/**
 * While the view moves, holds the flow still and shifts the pane under it by whole pixels, so that
 * the browser slides a picture. That is drawn again only for a new zoom, and at rest. Were the flow
 * itself to slide, Chromium would draw its picture at full size, however far out the view is.
 */
export function useSliding(canvas: RefObject<HTMLElement | null>): void {
  const { viewportStore } = useReactFlowStoreApi();
  useEffect(() => {
    const section = canvas.current;
    const flow = section?.querySelector<HTMLElement>(".react-flow__viewport");
    const pane = flow?.parentElement;
    if (!section || !flow || !pane) return;
    let held: Transform | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const shift = (x: number, y: number) => {
      pane.style.translate = held ? `${x}px ${y}px` : "";
      // The boxes of a selection follow the view by themselves.
      for (const box of pane.children) if (box !== flow) (box as HTMLElement).style.translate = `${-x}px ${-y}px`;
    };
    const rest = () => {
      held = undefined;
      shift(0, 0);
      pane.removeAttribute("data-sliding");
    };
    const unsubscribe = viewportStore.subscribe(({ transform, paneDragging }, before) => {
      if (!held && transform === before.transform) return;
      const [x, y, zoom] = transform;
      if (held?.[2] !== zoom) {
        held = transform;
        flow.style.setProperty("--held", `translate(${x}px, ${y}px) scale(${zoom})`);
        pane.setAttribute("data-sliding", "");
      }
      shift(Math.round(x - held[0]), Math.round(y - held[1]));
      clearTimeout(timer);
      if (!paneDragging) timer = setTimeout(rest, restMs);
    });
    // A selection is measured from where the pane is when it begins.
    section.addEventListener("pointerdown", rest, true);
    return () => {
      section.removeEventListener("pointerdown", rest, true);
      unsubscribe();
      clearTimeout(timer);
      rest();
    };
  }, [canvas, viewportStore]);
}
