import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { clinic } from "./support/desk";
import { test } from "./support/fixtures";
import { callAPI, logIn, person } from "./support/people";
import { WhatsAppCustomer } from "./support/whatsapp";

const flow = {
  start: "menu",
  blocks: {
    menu: {
      title: "Main menu",
      actions: [{ send: "Yes?" }],
      input: {},
      leavingActions: [{ recordEvent: { name: "chose", properties: { topic: "input.text" } } }],
      outputConditions: [{ when: 'input.text == "help"', next: "person" }],
      next: "ask",
    },
    ask: { input: { timeout: "1s" } },
    person: { type: "humanAttendance", queue: "billing" },
  },
};

async function saved(page: Page, click: () => Promise<void>): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), click()]);
  return readFileSync(await file.path(), "utf8");
}

// Fourteen hours ahead of UTC and eleven behind, the business's day is never the browser's.
test.use({ reducedMotion: "reduce", timezoneId: "Pacific/Pago_Pago" });

test("an admin follows three conversations through the reports and onto the canvas", async ({ installation, page }) => {
  const admin = person("Marta Dias", "admin");
  installation.env.FLOWAI_TIMEZONE = "Pacific/Kiritimati";
  const dev = await installation.serve("dev", clinic);
  await installation.addUser(admin);
  await logIn(page, `${dev.url}/reports/volume`, admin);
  await expect(page.getByText("No messages in this period")).toBeVisible();

  await installation.apply(JSON.stringify({ kind: "Flow", name: "reception", ...flow }));
  await expect.poll(async () => JSON.stringify(await callAPI(page, "GET", "/flows/reception"))).toContain("Main menu");
  for (const [i, topic] of ["help", "=order", "=order"].entries()) {
    const customer = new WhatsAppCustomer(installation, dev, `Customer ${i}`, `551195550010${i}`);
    await customer.say("hi");
    await expect.poll(() => customer.received()).toMatchObject([{ text: "Yes?" }]);
    await customer.say(topic);
  }
  await expect
    .poll(() => callAPI(page, "GET", "/reports/traffic?flow=reception"))
    .toMatchObject({ blocks: [{ block: "ask", dropped: 2 }, {}, {}] });

  const row = (name: string) => page.getByRole("row").filter({ hasText: name }).getByRole("cell");
  const open = (name: string) => page.getByRole("navigation", { name: "Reports" }).getByRole("link", { name }).click();
  await page.getByRole("button", { name: "Period: Last 30 days" }).click();
  await page.getByRole("button", { name: "Last 7 days" }).click();
  await expect(row("whatsapp")).toHaveText(["whatsapp", "3 100%", "6 100%", "3 100%"]);
  await expect(page.locator(".recharts-bar-rectangle path").first()).toBeVisible();
  const days = await saved(page, () => page.getByRole("button", { name: "Download CSV" }).click());
  expect(days.trim().split("\r\n")).toHaveLength(1 + 7);

  await page.getByRole("button", { name: "Period: Last 7 days" }).click();
  await page.getByRole("button", { name: "Previous month" }).click();
  for (const day of [/^10 /, /^12 /]) await page.getByRole("button", { name: day }).click();
  await expect(page).toHaveURL(/volume\?from=[-\d]+-10&to=[-\d]+-12$/);
  await expect(page.getByText("No messages in this period")).toBeVisible();
  await page.getByRole("button", { name: /^Period/ }).click();
  await page.getByRole("button", { name: "Last 7 days" }).click();

  await open("Who resolved");
  await expect(page).toHaveURL(/resolution\?period=7d$/);
  await expect(row("whatsapp")).toHaveText(["whatsapp", "2 67%", "0 0%", "1 33%"]);
  await open("Billed messages");
  await expect(row("Service")).toHaveText(["Service", "whatsapp", "0", "3"]);
  await open("Events");
  await page.getByRole("combobox", { name: "Split by a property" }).click();
  await page.getByRole("option", { name: "topic" }).click();
  await page.reload();
  await expect(row("=order")).toHaveText(["=order", "2 67%"]);

  await open("Times and satisfaction");
  await expect(row("Financeiro").nth(1)).toHaveText("1");
  await page.getByRole("button", { name: "Download CSV" }).click();
  const tickets = await saved(page, () => page.getByRole("menuitem", { name: "A row for each ticket" }).click());
  expect(tickets).toContain("whatsapp,Customer 0,'+5511955500100,billing");

  await page.goto(`${dev.url}/reports/traffic?timezone=Mars`);
  await expect(page.getByRole("alert").filter({ hasText: "this time zone cannot be used" })).toBeVisible();
  await page.goto(`${dev.url}/reports/traffic`);
  await expect(row("ask")).toHaveText(["ask", "2", "2 100%", "0", "0", "0"]);
  await page.getByRole("link", { name: "Open in the builder" }).click();
  await page.getByRole("button", { name: "Traffic", exact: true }).click();
  await expect(page.locator('[data-block="menu"]')).toContainText("3 visits");
  await expect(page.locator('[data-block="ask"]')).toContainText("100% drop-off");
  const ranking = page.getByRole("list", { name: "Most drop-offs" }).getByRole("button");
  await expect(ranking).toHaveText([/^ask 2 visits 2 100% drop-off/, /^Main menu 3 visits/, /^person 1 visit/]);
  await ranking.last().click();
  await expect(page.locator('[data-block="person"]')).toBeInViewport();
  await page.getByRole("button", { name: "Traffic", exact: true }).click();
  await expect(page.locator('[data-block="menu"]')).not.toContainText("visits");
});
