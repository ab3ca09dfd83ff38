import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { Settings } from "./support/settings";

test("an editor keeps what it does not show, and never undoes somebody else's change", async ({
  installation,
  page,
}) => {
  await installation.apply(readFileSync(join(import.meta.dirname, "settings-editing.yaml"), "utf8"));
  const flowai = await installation.serve("run");
  const settings = new Settings(page, flowai.url);
  const { field, button } = settings;
  const token = /\/setup#(\S+)/.exec(flowai.output)?.[1];
  await page.request.post(`${flowai.url}/api/v1/auth/setup`, {
    data: { token, name: "Ana", email: "ana@shop.example", password: "a long enough phrase" },
  });
  await page.goto(`${flowai.url}/settings`);

  for (const [section, title, resource] of [
    ["Opening hours", "bar", "Hours/bar"],
    ["Channels", "phone", "Channel/phone"],
    ["Channels", "site", "Channel/site"],
    ["Webhooks", "crm", "Webhook/crm"],
    ["Queues", "VIP", "Queue/vip"],
  ]) {
    const before = await settings.stored(resource);
    await settings.open(section, title);
    await expect(button("Save")).toBeVisible();
    expect(JSON.stringify(before) + (await page.content())).not.toContain("hush-");
    const saved = page.waitForResponse((answer) => answer.request().method() === "PUT");
    await button("Save").click();
    expect((await saved).status()).toBe(200);
    // The version too is the same, so no secret has changed either.
    expect(await settings.stored(resource)).toEqual(before);
  }

  await settings.open("Queues", "VIP");
  await field("Priority").fill("9");
  await page.getByRole("link", { name: "Cancel" }).click();
  await button("Keep editing").click();
  await installation.apply("{kind: Queue, name: vip, title: Gold, hours: bar}");
  await button("Save").click();
  await button("Load the latest version").click();
  await expect(field("Name")).toHaveValue("Gold");

  await settings.open("Opening hours", "bar");
  await button("Delete").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("dialog")).toContainText("This is still used by: Queue “vip”.");
});
