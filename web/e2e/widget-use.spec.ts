import { createHmac } from "node:crypto";
import { expect, type Locator } from "@playwright/test";
import { test } from "./support/shop";

/** WCAG's ratio between an element's text and its own background. */
function contrastOf(element: Locator): Promise<number> {
  return element.evaluate((node) => {
    const { color, backgroundColor } = getComputedStyle(node);
    const [a = 0, b = 0] = [color, backgroundColor].map((css) => {
      const channels = (css.match(/\d+/g) ?? []).map((value) => Number(value) / 255);
      const [r = 0, g = 0, b = 0] = channels.map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4));
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    });
    return Math.max(a / b, b / a);
  });
}

test("it leaves no trace until opened, and the keyboard is enough to use it", async ({ shop, page }) => {
  const chat = await shop.visit(page);
  await expect(chat.launcher).toHaveAccessibleName("Open the chat");
  await page.waitForLoadState("networkidle");
  expect(shop.balancer.requests).toEqual(["GET /widget.js", "GET /webchat/site/config"]);
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);

  // The first page of history is so slow that the reply is in it.
  await page.route("**/messages", async (route) => {
    if (route.request().method() === "GET")
      await expect.poll(async () => (await route.fetch()).text()).toContain("Which bread?");
    await route.continue();
  });
  const { keyboard } = page;
  for (const key of ["Tab", "Tab", "Enter"]) await keyboard.press(key);
  await expect(chat.panel).toHaveAccessibleName("Padaria Sol");
  await keyboard.type("menu\n");
  await expect(chat.panel.locator("[aria-live=polite]")).toHaveText("Which bread? Options: Rye, Corn bread");
  for (const key of ["Shift+Tab", "Shift+Tab", "Enter"]) await keyboard.press(key);
  await expect(chat.log).toContainText("Chose corn");
  await expect(chat.field).toBeFocused();

  await keyboard.type("slow\n");
  await keyboard.press("Escape");
  await expect(chat.launcher).toBeFocused();
  await expect(chat.launcher).toHaveAccessibleName("Open the chat, 1 unread message");
  await page.reload();
  await expect(chat.launcher).toHaveText("1");

  const receipt = page.waitForResponse((answer) => answer.request().postData()?.includes('"read"') ?? false);
  await page.evaluate("flowaiChat.open()");
  expect((await receipt).status()).toBe(204);
  await page.evaluate("flowaiChat.close()");
  await expect(chat.launcher).toHaveAccessibleName("Open the chat");
});

test("the page's styles stay out, and any colour is readable in light and dark", async ({ shop, page }) => {
  const chat = await (await shop.visit(page)).open();
  await chat.say("menu");
  const text = chat.log.getByText("Which bread?");
  await expect(text).toHaveCSS("color", "rgb(22, 24, 29)");
  await expect(text).toHaveCSS("font-size", "15px");
  await expect(text).toHaveCSS("letter-spacing", "normal");
  await expect(text).toHaveCSS("direction", "ltr");
  await expect(chat.launcher).toHaveCSS("background-color", "rgb(11, 87, 208)");

  for (const color of ["yellow", "#777", "#001", "oklch(70% 0.2 150)"]) {
    await shop.visit(page, { color });
    for (const [colorScheme, surface] of [
      ["dark", "rgb(25, 27, 32)"],
      ["light", "rgb(255, 255, 255)"],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await expect(chat.panel).toHaveCSS("background-color", surface);
      for (const part of [".header", ".visitor .bubble", ".chip"]) {
        await expect
          .poll(() => contrastOf(chat.panel.locator(part).first()), `${part} in ${color}`)
          .toBeGreaterThanOrEqual(4.5);
      }
    }
  }

  await page.evaluate("document.body.style.setProperty('--flowai-color', 'teal'); flowaiChat.open()");
  await expect(chat.launcher).toHaveCSS("background-color", "rgb(0, 128, 128)");
});

test("a logged-in user finds the conversation again, and logging out clears every tab", async ({
  shop,
  page,
  context,
}) => {
  const hash = createHmac("sha256", "the-secret-that-the-shop-and-flowai-share").update("42").digest("hex");
  const ana = { "user-id": "42", "user-name": "Ana", "user-hash": hash };
  const chat = await (await shop.visit(page, ana)).open();
  await chat.say("who");
  const other = await (await shop.visit(await context.newPage(), ana)).open();
  await expect(other.log).toContainText("You are Ana");

  await page.evaluate("flowaiChat.logout()");
  await expect(other.panel).toBeHidden();
  await expect.poll(() => shop.balancer.sockets.size).toBe(0);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await chat.open();
  await chat.say("one");
  await chat.expectCounted("one");

  await shop.visit(page, { ...ana, "user-id": "43" });
  await expect(chat.panel.getByRole("status")).toHaveText("The chat is not available right now.");
  await expect(chat.log.locator(".row")).toHaveCount(0);
  await shop.visit(page, ana);
  await expect(chat.log.locator(".row .text")).toHaveText(["who", "You are Ana"]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true });

  test("it fills the screen, in Portuguese", async ({ shop, page }) => {
    const chat = await shop.visit(page, { language: "pt-BR" });
    await page.getByRole("button", { name: "Abrir o chat" }).tap();
    await expect.poll(() => chat.panel.boundingBox()).toEqual({ x: 0, y: 0, width: 375, height: 667 });
    await expect(chat.field).not.toBeFocused();
    await chat.panel.getByRole("textbox", { name: "Mensagem" }).fill("menu");
    await chat.panel.getByRole("button", { name: "Enviar" }).tap();
    await chat.log.getByRole("button", { name: "Rye" }).tap();
    await expect(chat.log.getByText("Chose rye")).toBeInViewport();
    await chat.panel.getByRole("button", { name: "Fechar o chat" }).tap();
    await expect(chat.panel).toBeHidden();
  });
});
