import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { Fields } from "./support/forms";
import { callAPI, logIn, person } from "./support/people";

const sentence = "The quick brown fox jumps over the lazy dog, and then asks for the menu.";

/** A ring of menus, each with a variable of its own. */
function ringOf(size: number) {
  const numbers = [...Array(size).keys()];
  const block = (i: number) => ({
    position: { x: 320 * (i % 25), y: 240 * Math.floor(i / 25) },
    actions: [{ send: { text: "Hello. ", buttons: ["Back", "Again", "On"] } }],
    input: { type: "choice", save: `v${i}` },
    outputConditions: [{ when: 'input.choice == "Again"', next: `b${i}` }],
    next: `b${(i + 1) % size}`,
  });
  return {
    start: "b0",
    variables: Object.fromEntries(numbers.map((i) => [`v${i}`, ""])),
    blocks: Object.fromEntries(numbers.map((i) => [`b${i}`, block(i)])),
  };
}

test("typing in a flow of 500 blocks, beside one of 10", async ({ installation, page }) => {
  const admin = person("Ana Souza", "admin");
  await installation.addUser(admin);
  const { url } = await installation.serve("run");
  await logIn(page, url, admin);
  const devtools = await page.context().newCDPSession(page);
  // Processor time, which other programs on the machine disturb less than the clock's.
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  async function busyMs() {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * Number(metrics.find(({ name }) => name === "TaskDuration")?.value);
  }
  for (const size of [10, 500]) {
    await callAPI(page, "PUT", `/flows/ring-${size}/draft`, { definition: ringOf(size) });
    await page.goto(`${url}/studio/flows/edit/ring-${size}?block=b0`);
    const form = new Fields(page.locator("aside[data-edits]"));
    await expect(form.group("Preview").root).toContainText("Hello.");
    await form.field("Text").press("End");
    const before = await busyMs();
    await page.keyboard.type(sentence, { delay: 60 });
    const perKey = ((await busyMs()) - before) / sentence.length;
    await expect(form.field("Text")).toHaveValue(`Hello. ${sentence}`);
    console.log(`${size} blocks: ${perKey.toFixed(1)} ms of the page's thread for each key`);
  }
});
