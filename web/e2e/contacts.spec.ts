import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { WhatsAppCustomer } from "./support/whatsapp";

test("an admin adds, segments and merges contacts, sees an opt-out, and exports and erases a person", async ({
  installation,
  page,
}) => {
  const dev = await installation.serve("dev", join(import.meta.dirname, "support/clinic"));
  await dev.until(() => dev.output.includes("Data "));
  await page.goto(/Desk +(\S+)/.exec(dev.output)?.[1] ?? "");
  const dialog = page.getByRole("dialog");
  const button = (name: string) => page.getByRole("button", { name, exact: true }).last();
  const link = (name: string) => page.getByRole("link", { name, exact: true }).first();
  const people = page.getByRole("list", { name: "Contacts" }).getByRole("listitem");
  await new WhatsAppCustomer(installation, dev, "Ana", "5531988880002").say("PARAR");
  await link("Contacts").click();

  await test.step("a contact is added, with a tag, a field and consent", async () => {
    await button("New contact").click();
    await dialog.getByLabel("Phone").fill("123");
    await dialog.getByLabel("Name").fill("Ana Souza");
    await button("Add").click();
    await expect(dialog.getByRole("alert")).toHaveText(/not a phone number/);
    await dialog.getByLabel("Phone").fill("(31) 98888-0001");
    await button("Add").click();
    await expect(page.getByRole("heading", { name: "Ana Souza" })).toBeVisible();
    await page.getByRole("combobox", { name: "Tags" }).pressSequentially("vip,");
    await button("Add a field").click();
    await page.getByPlaceholder("Field").fill("plano");
    await page.getByPlaceholder("Value").fill("ouro");
    await button("Save").click();
    await expect(page.getByText("Contact saved")).toBeVisible();
    await button("Record consent").click();
    await dialog.getByLabel("Where it was given").fill("At the counter");
    await button("Save").click();
    await expect(page.getByRole("region", { name: "Marketing" })).toContainText("At the counter");
  });

  await test.step("a filter becomes a segment", async () => {
    await link("People").click();
    await expect(people).toHaveCount(2);
    await expect(people.filter({ hasText: "98888-0002" })).toContainText("Opted out");
    await button("Filters").click();
    await button("Filter by a field").click();
    await page.getByPlaceholder("Field").fill("plano");
    await page.getByPlaceholder("Value").fill("ouro");
    await expect(people).toHaveText([/Ana Souza.*vip/]);
    await button("Save as a segment").click();
    await dialog.getByLabel("Name").fill("Gold");
    await button("Save").click();
    await expect(page.getByRole("list", { name: "Segments" })).toContainText(/Gold.*plano is ouro.*1 contact/);
    await link("Gold").click();
    await link("Ana Souza").click();
  });

  await test.step("a merge brings the other's chat and opt-out", async () => {
    await button("Merge").click();
    await dialog.getByRole("radio").check();
    await button("Merge them").click();
    await expect(page.getByRole("region", { name: "Conversations" })).toContainText("98888-0002");
    await expect(page.getByRole("region", { name: "Marketing" })).toContainText("By a keyword");
  });

  await test.step("the person is exported and erased", async () => {
    const download = page.waitForEvent("download");
    await button("Download").click();
    expect((await download).suggestedFilename()).toMatch(/^contact-\w+\.zip$/);
    await button("Erase").click();
    await dialog.getByRole("button", { name: "Erase" }).click();
    await expect(page.getByText("No contacts yet")).toBeVisible();
  });
});
