import { expect } from "@playwright/test";
import { test } from "./support/shop";

test("a reload and a second tab share one conversation", async ({ shop, page, context }) => {
  const first = await (await shop.visit(page)).open();
  await first.say("one");
  await first.expectCounted("one");
  await first.say("two");
  await page.reload();
  await first.expectCounted("one", "two");

  const second = await (await shop.visit(await context.newPage())).open();
  await second.say("three");
  await first.expectCounted("one", "two", "three");
  await first.say("four");
  for (const tab of [first, second]) await tab.expectCounted("one", "two", "three", "four");
  expect(shop.balancer.requests.filter((request) => request === "POST /webchat/site/visitors")).toHaveLength(1);
});

test("what is said by either side while offline arrives once, in order", async ({ shop, page, context }) => {
  const setOffline = async (offline: boolean) => {
    shop.balancer.setDown(offline); // Chromium's own switch leaves open websockets alone
    await context.setOffline(offline);
  };
  const chat = await (await shop.visit(page)).open();
  await expect.poll(() => shop.balancer.sockets.size).toBe(1);
  await chat.say("slow");
  await expect(chat.log.getByRole("img", { name: "Typing…" })).toBeVisible();
  await setOffline(true);
  await chat.say("two", "three");
  await expect(chat.panel.getByRole("status")).toContainText("No connection");
  await expect(chat.log.getByText("Sending…")).toHaveCount(2);
  await expect(chat.log.getByRole("img", { name: "Typing…" })).toBeHidden();
  await setOffline(false);
  await chat.expectCounted("slow", "two", "three");
  await expect(chat.panel.getByText("No connection")).toBeHidden();

  await test.step("even if the tab is closed meanwhile", async () => {
    await setOffline(true);
    await chat.say("four", "five");
    await page.close();
    await setOffline(false);
    const later = await (await shop.visit(await context.newPage())).open();
    await later.expectCounted("slow", "two", "three", "four", "five");
  });
});

test("kill -9 of its gateway loses and doubles nothing", async ({ shop, page }) => {
  const { sockets } = shop.balancer;
  const chat = await (await shop.visit(page)).open();
  await expect.poll(() => sockets.size).toBe(1);
  const [gateway] = sockets.values();
  await chat.say("slow", "two", "three");
  await gateway?.stop("SIGKILL");
  await chat.say("four", "five");
  await chat.expectCounted("slow", "two", "three", "four", "five");
  await expect.poll(() => [...sockets.values()].map(({ isAlive }) => isAlive)).toEqual([true]);
});

test("it works without a socket or storage, and when answers are lost", async ({ shop, page }) => {
  shop.balancer.refusesSockets = true;
  shop.balancer.answersToLose = 2;
  await page.addInitScript(() => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("blocked by the visitor", "SecurityError");
        },
      });
    }
  });
  const chat = await (await shop.visit(page)).open();
  await chat.say("one", "two", "slow");
  await chat.expectCounted("one", "two", "slow");
  expect(shop.balancer.answersToLose).toBe(0);
});
