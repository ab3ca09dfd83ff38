import { expect, type Page } from "@playwright/test";
import { Builder } from "./support/builder";
import { test } from "./support/fixtures";
import { callAPI, logIn, person } from "./support/people";

/** A tree of menus with three buttons each, whose leaves lead back to the first. */
function flowOf(size: number) {
  const blocks = [...Array(size).keys()].map((i) => {
    const children = [1, 2, 3].map((n) => 3 * i + n).filter((child) => child < size);
    const text = `Question ${i}: which of these would you like to hear about today?`;
    const block = {
      actions: [{ send: { text, buttons: children.map((child) => `Subject ${child}`) } }],
      input: {},
      outputConditions: children.map((child) => ({ when: `input.choice == "Subject ${child}"`, next: `b${child}` })),
      next: `b${children.length > 0 ? i : Math.floor((i - 1) / 3)}`,
    };
    return [`b${i}`, block];
  });
  return { start: "b0", blocks: Object.fromEntries(blocks) };
}

/** Drags the canvas round a circle, a step at each frame, and gives the time between frames. */
async function pan(page: Page): Promise<number[]> {
  return page.evaluate(async () => {
    const pane = document.querySelector(".react-flow__pane") as Element;
    const block = document.querySelector("[data-block]") as Element;
    const mouse = (type: string, turn: number) => {
      const [clientX, clientY] = [700 + 250 * Math.cos(turn), 400 + 250 * Math.sin(turn)];
      const init = {
        clientX,
        clientY,
        bubbles: true,
        view: window,
        buttons: 1,
        isPrimary: true,
        pointerId: 1,
        pointerType: "mouse",
      };
      pane.dispatchEvent(new PointerEvent(`pointer${type}`, init));
      pane.dispatchEvent(new MouseEvent(`mouse${type}`, init));
    };
    const frames: number[] = [];
    const places = new Set<string>();
    mouse("down", 0);
    for (let step = 1, last = await new Promise(requestAnimationFrame); step <= 120; step++) {
      mouse("move", step / 20);
      const now = await new Promise(requestAnimationFrame);
      frames.push(now - last);
      const { x, y } = block.getBoundingClientRect();
      places.add(`${x} ${y}`);
      last = now;
    }
    mouse("up", 0);
    if (places.size < 100) throw new Error("the canvas did not move");
    return frames;
  });
}

test("panning a flow of 500 blocks, beside one of 10", async ({ installation, page }) => {
  const admin = person("Ana Souza", "admin");
  await installation.addUser(admin);
  await logIn(page, (await installation.serve("run")).url, admin);
  const means: Record<string, number> = {};
  for (const size of [10, 500]) {
    const builder = new Builder(page, `flow-${size}`);
    await callAPI(page, "PUT", `/flows/${builder.flow}/draft`, { definition: flowOf(size) });
    const began = Date.now();
    await builder.open();
    await expect(builder.block("b0")).toBeVisible();
    console.log(`${size} blocks: open in ${Date.now() - began} ms`);
    const views = {
      "as opened": () => {},
      "zoomed out to 46%": async () => {
        for (let i = 0; i < 3; i++) await builder.button("Zoom out").click();
      },
      whole: () => builder.button("Show the whole flow").click(),
    };
    for (const [view, show] of Object.entries(views)) {
      await show();
      await expect(builder.canvas.locator("[data-sliding]")).toHaveCount(0);
      const frames = (await pan(page)).sort((a, b) => a - b);
      const mean = frames.reduce((sum, frame) => sum + frame) / frames.length;
      means[view] ??= mean;
      const [p95, worst] = [0.95, 1].map((rank) => frames[Math.ceil(rank * frames.length) - 1]?.toFixed(0));
      console.log(
        `  ${view}: ${(1000 / mean).toFixed(0)} frames/s, p95 ${p95} ms, worst ${worst} ms, ${(mean / means[view]).toFixed(2)} x`,
      );
    }
  }
});
