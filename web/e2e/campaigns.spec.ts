import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { clinic } from "./support/desk";
import { test } from "./support/fixtures";
import { callAPI, logIn, person } from "./support/people";
import { WhatsAppCustomer } from "./support/whatsapp";

const promo = {
  name: "checkup",
  language: "pt_BR",
  category: "MARKETING",
  components: [
    { type: "BODY", text: "Oi {{1}}, seu check-up vence em {{2}}.", example: { body_text: [["Ana", "maio"]] } },
    { type: "BUTTONS", buttons: [{ type: "QUICK_REPLY", text: "Agendar" }] },
  ],
};
const list = `Pacientes de dezembro;;

Nome;Celular;Mês do exame
João Conceição;(11) 95550-0101;março
Bia Prado;11 95550-0102;abril
Caio Reis;+55 11 95550-0103;
João de novo;5511955500101;maio
Estragado;5,51199E+12;maio
`;

test.use({ reducedMotion: "reduce" });

test("a marketer goes from a spreadsheet to the funnel", async ({ installation, page }) => {
  const marketer = person("Marta Dias", "supervisor");
  const dev = await installation.serve("dev", clinic);
  await installation.addUser(marketer);
  await logIn(page, dev.url, marketer);
  await callAPI(page, "POST", "/channels/whatsapp/templates", promo);
  await expect
    .poll(async () => JSON.stringify(await callAPI(page, "GET", "/channels/whatsapp/templates")))
    .toContain("APPROVED");
  const joao = new WhatsAppCustomer(installation, dev, "João", "5511955500101");
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const panel = (name: string) => page.getByRole("region", { name, exact: true });

  await test.step("a template makes a draft", async () => {
    await page.getByRole("link", { name: "Campaigns" }).click();
    await page.getByRole("link", { name: "New campaign" }).click();
    await page.getByLabel("Name", { exact: true }).fill("Check-up de verão");
    await page.getByPlaceholder("Choose a template").click();
    await page.getByRole("option", { name: "checkup (pt_BR)" }).click();
    await expect(page.getByText("Oi {{1}}, seu check-up vence em {{2}}.")).toBeVisible();
    await button("Continue").click();
    await expect(button("Send now")).toBeDisabled();
  });

  await test.step("the list is previewed and imported", async () => {
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "pacientes.csv", mimeType: "text/csv", buffer: Buffer.from(list, "latin1") });
    await expect(panel("Recipients")).toContainText("João Conceição");
    await page.getByRole("button", { name: /^Import 3/ }).click();
    await expect(panel("Recipients")).toContainText("3 recipients");
  });

  await test.step("columns fill the blanks, and a test arrives", async () => {
    for (const [index, column] of ["nome", "mes do exame"].entries()) {
      await button("Insert a column").nth(index).click();
      await page.getByRole("menuitem", { name: column, exact: true }).click();
      await expect(page.getByRole("menu")).toHaveCount(0);
    }
    await expect(page.getByText("Oi João Conceição, seu check-up vence em março.")).toBeVisible();
    await page.getByLabel("Phone for the test").fill("(11) 95550-0199");
    await button("Send a test").click();
    await expect(panel("Test")).toContainText("The test was delivered.");
  });

  await test.step("it is scheduled, taken back, and sent now", async () => {
    await page.getByLabel("Start at").fill("2099-03-01T09:00");
    await button("Schedule").click();
    await page.getByRole("dialog").getByRole("button", { name: "Schedule" }).click();
    await expect(page.getByRole("status", { name: "Progress" })).toContainText("Starts Mar 1, 2099");
    await button("Back to draft").click();
    await page.getByLabel("Start at").fill("");
    await button("Send now").click();
    await page.getByRole("dialog", { name: "Send to 3 people?" }).getByRole("button", { name: "Send now" }).click();
    await expect(page.getByRole("status", { name: "Progress" })).toContainText("Completed");
  });

  await test.step("the funnel follows a reply, and is downloaded", async () => {
    expect((await joao.received()).map(({ text }) => text)).toEqual([
      "Oi João Conceição, seu check-up vence em março.",
    ]);
    await joao.say("Quero agendar");
    await expect(panel("Funnel").getByRole("listitem")).toHaveText([
      "Sent267%",
      "Delivered267%",
      "Read267%",
      "Replied133%",
    ]);
    await expect(panel("Not reached")).toContainText("A blank could not be filled");
    await panel("Recipients").getByLabel("Status").selectOption("Replied");
    await expect(panel("Recipients").locator("tbody tr")).toHaveText([/João Conceição/]);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download" }).click(),
    ]);
    expect(readFileSync(await download.path(), "utf8")).toContain("5511955500103,skipped,parameters");
  });
});
