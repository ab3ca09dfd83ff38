import { expect } from "@playwright/test";
import { clinic } from "./support/desk";
import { test } from "./support/fixtures";
import { callAPI, logIn, person } from "./support/people";
import { WhatsAppCustomer } from "./support/whatsapp";

const reminder = {
  name: "visit",
  language: "pt_BR",
  category: "UTILITY",
  components: [
    { type: "BODY", text: "Sua consulta é {{1}}. Confirma?", example: { body_text: [["amanhã"]] } },
    { type: "BUTTONS", buttons: [{ type: "QUICK_REPLY", text: "Confirmar" }] },
  ],
};

test.use({ reducedMotion: "reduce" });

test("an admin finds the unanswered reminders and sends them again", async ({ installation, page }) => {
  const admin = person("Marta Dias", "admin");
  const dev = await installation.serve("dev", clinic);
  await installation.addUser(admin);
  await logIn(page, dev.url, admin);
  await callAPI(page, "POST", "/channels/whatsapp/templates", reminder);
  await expect
    .poll(async () => JSON.stringify(await callAPI(page, "GET", "/channels/whatsapp/templates")))
    .toContain("APPROVED");
  const remind = ({ name, phone }: WhatsAppCustomer, reference: string, expiresAt?: Date) =>
    callAPI(page, "POST", "/notices", {
      channel: "whatsapp",
      phone: `+${phone}`,
      name,
      reference,
      expiresAt,
      template: { name: "visit", language: "pt_BR", body: [{ text: "segunda, 9h" }] },
    });
  const joao = new WhatsAppCustomer(installation, dev, "João", "5511955500101");
  const bia = new WhatsAppCustomer(installation, dev, "Bia", "5511955500102");
  await remind(bia, "visit-2", new Date(Date.now() + 3_000));
  await remind(joao, "visit-1");
  await expect.poll(() => joao.received()).toHaveLength(1);
  await joao.say("confirmar");

  await page.getByRole("link", { name: "Notices" }).click();
  const rows = page.getByRole("list", { name: "Notices" }).getByRole("listitem");
  await expect(rows).toHaveText([/João.*Answered.*Answer: confirmar.*visit-1/, /Bia.*Unanswered.*visit-2/]);
  await page.getByRole("radiogroup", { name: "Status" }).getByText("Unanswered").click();
  await page.getByLabel("Select the notice for Bia").check();
  await page.getByRole("button", { name: "Send 1 again" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Send 1 again" }).click();
  await expect(page.getByText("No notice matches")).toBeVisible();
  await expect.poll(() => bia.received()).toHaveLength(2);
});
