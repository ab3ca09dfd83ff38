import { expect } from "@playwright/test";
import { test } from "./support/shop";

const pixel = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

test("every type of content is drawn, live and from the history", async ({ shop, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const chat = await (await shop.visit(page)).open();
  const { log } = chat;
  const link = (name: string) => log.getByRole("link", { name });
  await chat.say("everything");

  for (const source of ["live", "history"]) {
    await test.step(source, async () => {
      await expect(log.locator(".bot")).toHaveCount(13);
      const first = log.locator(".bot").first();
      await expect.soft(first.locator("blockquote")).toHaveText("everything");
      await expect(first.locator("strong, em, s, code")).toHaveText(["Bold", "italic", "gone", "code"]);
      await expect(first).toContainText("2*3*4 and snake_case_name");
      await expect(first.getByRole("link")).toHaveAttribute("href", `${shop.site.url}/a_b_c`);
      await expect(log.getByAltText("Image")).toHaveJSProperty("naturalWidth", 560);
      await expect(log.getByAltText("Sticker")).toHaveJSProperty("naturalWidth", 560);
      await expect(log.locator("audio")).toHaveJSProperty("duration", 1);
      await expect(log.locator("video")).toHaveJSProperty("duration", 1);
      await expect(link("menu.pdf")).toHaveAttribute("href", `${shop.site.url}/menu.pdf`);
      await expect(link("missing.png Image")).toBeVisible();
      await expect(link("Open the order")).toHaveAttribute("rel", "noopener noreferrer");
      await expect(link("Open the map")).toHaveAttribute("href", /-23\.56%2C-46\.65$/);
      await expect(link("rita@example.com")).toHaveAttribute("href", "mailto:rita@example.com");
      await expect(log.getByRole("button", { name: "Morning 8 to 12" })).toBeEnabled();
      await expect(log.getByRole("button", { name: "Buy sourdough" })).toBeInViewport();
      await page.reload();
    });
  }

  await log.getByRole("button", { name: "Copy Pix code" }).click();
  await expect(log.getByRole("button", { name: "Code copied" })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("00020126330014br.gov.bcb.pix0111");

  await log.getByRole("button", { name: "Buy a baguette" }).click();
  await expect(log).toContainText("Chose baguette");
  await expect(log.getByRole("button", { name: "Buy sourdough" })).toBeDisabled();

  const markup = '<b>hi</b> &amp; *stars* ftp://127.0.0.1/x {{ 1 + 1 }} "olá" 😀';
  await chat.say(markup);
  await expect(log.locator(".bot .text").last()).toHaveText(`#1 ${markup.replaceAll("*", "")}`);
  await expect(log.locator(".visitor .text").last()).toHaveText(markup);
  await expect(log.locator("b, a[href^=ftp]")).toHaveCount(0);
});

test("files and places are sent, and a refusal says why and blocks nothing", async ({ shop, page, context }) => {
  await context.grantPermissions(["geolocation"]);
  await context.setGeolocation({ latitude: -23.5, longitude: -46.6 });
  const chat = await (await shop.visit(page)).open();
  const { panel, log } = chat;
  const attach = async (name: string, mimeType: string, buffer: Buffer) => {
    const chooser = page.waitForEvent("filechooser");
    await panel.getByRole("button", { name: "Attach" }).click();
    await panel.getByRole("button", { name: "Photo or file" }).click();
    await (await chooser).setFiles({ name, mimeType, buffer });
  };

  await attach("pão.png", "image/png", pixel);
  await expect(log).toContainText("Got pão.png");
  await expect(log.getByAltText("pão.png")).toHaveJSProperty("naturalWidth", 1);

  await attach("film.mp4", "video/mp4", Buffer.alloc(10 * 2 ** 20 + 1));
  await expect(panel.getByRole("alert")).toHaveText("“film.mp4” is too large; the limit is 10 MB.");
  await chat.say("x".repeat(4097));
  await expect(panel.getByRole("alert")).toHaveText("This message has 4097 characters; the limit is 4096.");
  await expect(chat.field).toHaveValue(/^x{4097}$/);

  shop.balancer.maxBodyBytes = 1000;
  await attach("bill.pdf", "application/pdf", Buffer.alloc(2000, "%PDF-"));
  await expect(log.getByRole("alert")).toHaveText("Not sent: it is too large");
  await chat.say("next");
  await expect(log).toContainText("#1 next");

  shop.balancer.maxBodyBytes = Number.POSITIVE_INFINITY;
  await page.reload();
  await log.getByRole("button", { name: "Try again" }).click();
  await expect(log).toContainText("Got bill.pdf");

  await panel.getByRole("button", { name: "Attach" }).click();
  await panel.getByRole("button", { name: "My location" }).click();
  await expect(log).toContainText("You are at -23.5");
  await expect(log.locator(".visitor")).toHaveCount(4);
});

test("a long history is paged back", async ({ shop, page }) => {
  const chat = await (await shop.visit(page)).open();
  await chat.say(...Array(7).fill("flood"));
  const answers = Array.from({ length: 105 }, (_, index) => `#${index + 1}`);
  await expect(chat.log.locator(".bot .text")).toHaveText(answers);
  await expect(async () => {
    await page.reload();
    await chat.log.getByRole("button", { name: "Show earlier messages" }).click({ timeout: 5000 });
  }).toPass();
  await expect(chat.log.locator(".bot .text")).toHaveText(answers);
  await expect(chat.log.locator(".visitor")).toHaveCount(7);
  await expect(chat.log).toContainText("How can we help?");
});
