import { expect } from "@playwright/test";
import { Desk } from "./support/desk";
import { test } from "./support/fixtures";
import { mp3 } from "./support/samples";
import { Visit } from "./support/shop";

test.use({ reducedMotion: "reduce" });

test("the demo goes flow → agent → tool → second agent → person → flow, and an agent is taken over", async ({
  installation,
  page,
  anotherPage,
}) => {
  const [dev, office] = await Promise.all([installation.serve("dev"), anotherPage()]);
  await dev.until(() => dev.output.includes("Data "));
  await Promise.all([office.goto(/Desk +(\S+)/.exec(dev.output)?.[1] ?? ""), page.goto(`${dev.url}/dev`)]);
  const [desk, visit] = [new Desk(office), new Visit(page)];
  const tab = (name: string) => desk.lists.getByRole("tab", { name, exact: true });
  const button = (name: string) => desk.conversation.getByRole("button", { name, exact: true });
  const byAgents = visit.log.locator(".agent .text");
  const ask = async (question: string) => {
    await visit.log.getByRole("button", { name: "Exames e pagamentos", disabled: false }).click();
    await expect(visit.log.locator(".row").last()).toContainText("inteligência artificial");
    await visit.say(question);
  };

  await test.step("the menu leads to an agent, who answers from its documents", async () => {
    await visit.say("oi");
    await ask("Preciso de jejum?");
    await expect(byAgents.last()).toContainText("jejum de 8 horas");
    await expect(visit.log.getByText("Assistente de IA", { exact: true })).toBeVisible();
    await tab("AI 1").click();
    await desk.open("Visitor");
    await expect(desk.bubble("jejum de 8 horas")).toHaveAttribute("data-voice", "agent");
    await expect(desk.field).toBeHidden();
  });

  await test.step("the desk reads a voice note as the agent heard it", async () => {
    const buffer = mp3(1);
    await visit.panel.locator("input[type=file]").setInputFiles({ name: "voz.mp3", mimeType: "audio/mpeg", buffer });
    await expect(desk.log.getByRole("figure")).toContainText(`a recording of ${buffer.length} bytes`);
    await expect(byAgents).toHaveCount(2);
  });

  await test.step("the desk watches it call a tool and hand over to a second agent, and is not called", async () => {
    await visit.say("Meu resultado saiu?");
    await expect(byAgents.last()).toContainText("Hemograma");
    await visit.say("E a fatura?");
    await expect(byAgents.last()).toContainText("F-3122");
    await expect(desk.bubble("F-3122")).toBeVisible();
    await expect(desk.row("assistente → pagamentos")).toBeVisible();
    await expect(office).not.toHaveTitle(/^\(/);
    const ticketId = office.url().split("/").at(-1);
    await expect(desk.log.getByRole("link", { name: "See its turns" })).toHaveAttribute(
      "href",
      `/ai/turns?ticketId=${ticketId}`,
    );
  });

  await test.step("a person starts from the summary and the agent's note", async () => {
    await visit.say("Já paguei, quero um atendente");
    await expect(desk.field).toBeVisible();
    await expect(desk.bubble("Private note · AI")).toBeInViewport();
    await tab("Waiting 1").click();
    await desk.row("Financeiro").click();
    await expect(desk.log).toContainText("The AI handed over to the team");
    await expect(desk.bubble("Private note · AI")).toContainText("Já paguei");
    await expect(desk.conversation.getByRole("group", { name: "Summary" })).toContainText("Já paguei");
    await expect(desk.contact.getByRole("link", { name: "#1" })).toContainText("Handed to the team");
  });

  await test.step("a suggestion spares a draft, says why it failed, and goes only when sent", async () => {
    await office.route("**/suggestion", (route) => route.abort(), { times: 1 });
    await desk.field.fill("Bom dia!");
    await button("Suggest a reply").click();
    await expect(desk.conversation.getByRole("alert")).toContainText("No suggestion.");
    await button("Suggest a reply").click();
    await expect(button("Add to my draft")).toBeVisible();
    await expect(desk.field).toHaveValue("Bom dia!");
    await button("Add to my draft").click();
    await expect(desk.field).toHaveValue(/^Bom dia!\n\n\(simulated model\) /);

    await desk.field.clear();
    await desk.field.press("Alt+g");
    await expect(desk.field).toHaveValue(/^\(simulated model\) /);
    const suggested = await desk.field.inputValue();
    await desk.field.press("Enter");
    await expect(visit.log.locator(".human .text")).toHaveText([suggested]);
  });

  await test.step("closing gives the conversation back to the flow", async () => {
    await button("Close ticket").click();
    await desk.dialog.getByText("cobrança").click();
    await desk.dialog.getByRole("button", { name: "Close ticket" }).click();
    await expect(visit.log.locator(".bot").last()).toContainText("Posso ajudar em algo mais?");
    await tab("Closed").click();
    await expect(desk.row("Visitor")).toContainText(["Financeiro", "Handed to the team"]);
    await desk.lists.getByRole("button", { name: "People and AI" }).click();
    await office.getByRole("menuitem", { name: "Only AI" }).click();
    await expect(desk.row("Visitor")).toHaveText([/Handed to the team/]);
  });

  await test.step("a person takes the conversation from an agent, who says no more", async () => {
    await ask("Tem estacionamento?");
    await expect(byAgents.last()).toContainText("estacionamento gratuito");
    const answers = await byAgents.count();
    await office.getByRole("link", { name: "Live" }).click();
    await office.getByRole("link", { name: "Watch 1 conversation" }).click();
    await expect(tab("AI 1")).toHaveAttribute("aria-selected", "true");
    await desk.open("Visitor");
    await button("Take over").click();
    await expect(desk.log).toContainText("Taken over from the AI");
    await expect(desk.lists).toContainText("No conversation is with the AI");
    await desk.say("Aqui é a recepção.");
    await expect(visit.log.locator(".human").last()).toContainText("Aqui é a recepção.");
    await visit.say("E o meu resultado?");
    await expect(desk.bubble("E o meu resultado?")).toBeVisible();
    await desk.say("Está pronto.");
    await expect(visit.log.locator(".row").last()).toContainText("Está pronto.");
    await expect(byAgents).toHaveCount(answers);
  });
});
