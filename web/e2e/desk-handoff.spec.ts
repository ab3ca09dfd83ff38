import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ana, bruno, clinic, Desk } from "./support/desk";
import { test } from "./support/fixtures";
import { logIn } from "./support/people";
import { Visit } from "./support/shop";
import { Site } from "./support/site";

test.use({ reducedMotion: "reduce" });

test("a visitor goes from the bot to two attendants on two core processes, and back", async ({
  installation,
  page,
  anotherPage,
}) => {
  const site = new Site();
  await site.open();
  try {
    await installation.apply(
      readFileSync(join(clinic, "clinic.yaml"), "utf8").replace("http://site.example", site.url),
    );
    const [bot, one, other] = await Promise.all([
      installation.serve("run", "--roles=webchat-gateway,orchestrator,engine"),
      installation.serve("run", "--roles=core"),
      installation.serve("run", "--roles=core"),
      // There is no admin, which must not keep attendants out.
      ...[ana, bruno].map((user) => installation.addUser(user)),
    ]);
    site.gatewayURL = bot.url;
    const [anas, brunos] = [new Desk(await anotherPage()), new Desk(await anotherPage())];
    await Promise.all([logIn(anas.page, one.url, ana), logIn(brunos.page, other.url, bruno), page.goto(site.url)]);
    const visit = await new Visit(page).open();

    await test.step("the visitor waits in line until somebody is online", async () => {
      await expect(anas.lists).toContainText("You have no tickets");
      await visit.say("Fui cobrada duas vezes");
      await expect(visit.log).toContainText("Você é o nº 1 da fila.");
      await expect(anas.lists.getByRole("tab", { name: "Waiting 1" })).toBeVisible();
      await anas.goOnline();
      await anas.open("Visitor");
      await expect(anas.bubble("Vou chamar alguém")).toContainText("Bot");
      await expect(anas.contact.getByRole("definition").filter({ hasText: "Fui cobrada duas vezes" })).toBeVisible();
    });

    await test.step("they talk", async () => {
      await anas.say("Qual é o número do pedido?");
      await expect(visit.log).toContainText("Qual é o número do pedido?");
      await visit.say("É o 4821");
      await expect(anas.bubble("É o 4821")).toBeVisible();
    });

    await test.step("a transfer takes its note to the other process", async () => {
      await brunos.lists.getByRole("tab", { name: "All" }).click();
      await expect(brunos.lists).toContainText("No open tickets");
      await anas.conversation.getByRole("button", { name: "Transfer" }).click();
      await anas.choose("Queue", "Financeiro");
      await anas.dialog.getByLabel("Note").fill("Cobrança em dobro, estornar uma");
      await anas.dialog.getByRole("button", { name: "Transfer" }).click();
      await expect(anas.lists).toContainText("You have no tickets");

      await brunos.open("Visitor");
      await expect(brunos.bubble("Cobrança em dobro")).toContainText("Private note · Ana Souza");
      await brunos.conversation.getByRole("button", { name: "Take", exact: true }).click();
      await expect(brunos.log).toContainText("Bruno Lima took the ticket");
      await brunos.say("Já pedi o estorno.");
      await expect(visit.log).toContainText("Já pedi o estorno.");
    });

    await test.step("closing needs a tag, and gives the conversation back to the bot", async () => {
      await brunos.page.keyboard.press("Alt+x");
      const close = brunos.dialog.getByRole("button", { name: "Close ticket" });
      await expect(close).toBeDisabled();
      await brunos.dialog.getByText("reembolso").click();
      await close.click();
      await expect(brunos.lists).toContainText("No open tickets");
      await expect(visit.log).toContainText("De volta ao robô");
      await visit.say("obrigada");
      await expect(visit.log.locator(".row:not(.visitor) .text")).toHaveText([
        "Vou chamar alguém da recepção.",
        "Você é o nº 1 da fila.",
        "Qual é o número do pedido?",
        "Já pedi o estorno.",
        "De volta ao robô: resolved, reembolso",
        "O robô ouviu obrigada",
      ]);
    });
  } finally {
    site.close();
  }
});
