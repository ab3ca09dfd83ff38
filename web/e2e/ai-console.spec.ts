import { join } from "node:path";
import { expect } from "@playwright/test";
import type { Schema } from "../console/src/api";
import { test } from "./support/fixtures";
import { callAPI } from "./support/people";
import { Settings } from "./support/settings";
import { WhatsAppCustomer } from "./support/whatsapp";

test("an admin teaches an agent, tries it, and reads what a customer's turn did and cost", async ({
  installation,
  page,
}) => {
  const dev = await installation.serve("dev", join(import.meta.dirname, "support/bookshop"));
  await dev.until(() => dev.output.includes("Data "));
  await page.goto(/Desk +(\S+)/.exec(dev.output)?.[1] ?? "");
  const settings = new Settings(page, dev.url, "AI");
  const { field, button } = settings;
  const link = (name: string) => page.getByRole("link", { name, exact: true });
  const [question, fact] = ["Is delivery free?", "Delivery is free above R$ 99."];
  await link("AI").click();

  await test.step("a document is uploaded, and a search finds it", async () => {
    await settings.open("Knowledge", "New knowledge base");
    await field("Name").fill("shop");
    await button("Create").click();
    await page.locator("input[type=file]").setInputFiles([
      { name: "shipping.markdown", mimeType: "text/markdown", buffer: Buffer.from(`# Shipping\n\n${fact}`) },
      { name: "broken.pdf", mimeType: "application/pdf", buffer: Buffer.from("not a PDF") },
    ]);
    await expect(page.getByRole("alert", { name: "broken.pdf" })).toBeVisible();
    await expect(page.getByRole("list", { name: "Documents" }).getByRole("listitem")).toHaveText([/shipping.markdown/]);
    await field("Try a search").fill("deliveries");
    await expect(page.getByText(fact)).toBeVisible();
  });

  await test.step("a provider and an MCP server are saved with their secrets", async () => {
    await settings.open("Providers", "Add a provider");
    await settings.fill({ Name: "spare", Address: "https://llm.example/v1", "API key": "hush" });
    await settings.create("spare");
    expect(await settings.stored("Provider/spare")).toMatchObject({
      baseUrl: "https://llm.example/v1",
      secretsSet: ["apiKey"],
    });
    await settings.open("MCP servers", "Add a server");
    await settings.fill({ Name: "crm", Address: "https://crm.example/mcp", Token: "hush" });
    await settings.create("crm");
    expect(await settings.stored("MCPServer/crm")).toMatchObject({
      url: "https://crm.example/mcp",
      secretsSet: ["token"],
    });
  });

  await test.step("a model gets a price of a dollar for a thousand tokens in", async () => {
    await settings.open("Prices", "Set a price");
    await settings.fill({ Model: "house-model", Input: "1000", Output: "0" });
    await settings.create("house-model");
  });

  await test.step("the playground runs the unsaved form, and saving changes only what was edited", async () => {
    const before = await settings.stored("Agent/helper");
    await settings.open("Agents", "helper");
    const instructions = "You answer from the shop's documents.";
    await field("Instructions").fill(instructions);
    await page.getByRole("combobox", { name: "Knowledge" }).click();
    await page.getByRole("option", { name: "shop" }).click();
    await field("Write as the customer").fill(question);
    await field("Write as the customer").press("Enter");
    await expect(page.getByRole("log")).toContainText(fact);
    expect(await settings.stored("Agent/helper")).toEqual(before);
    await button("Save").click();
    await expect(link("helper")).toBeVisible();
    expect(await settings.stored("Agent/helper")).toEqual({ ...before, instructions, knowledge: ["shop"], version: 2 });
  });

  const turns = async () => (await callAPI<{ items: Schema<"AgentTurn">[] }>(page, "GET", "/agent-turns")).items;
  await new WhatsAppCustomer(installation, dev, "Bia Lima", "5511988887777").say(question);
  await expect.poll(turns).toHaveLength(1);
  const [{ ticketId, inputTokens }] = (await turns()) as [Schema<"AgentTurn">];
  const cost = `$${(inputTokens / 1000).toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 })}`;

  await test.step("the desk links to the turn, with its prompt, its search and its cost", async () => {
    await page.goto(`${dev.url}/desk/tickets/${ticketId}`);
    await link("See its turns").click();
    await page.getByRole("list", { name: "Turns" }).getByRole("link", { name: "Bia Lima" }).click();
    await expect(page.getByRole("list", { name: "Timeline" }).getByRole("listitem")).toContainText([
      question,
      "You answer from the shop's documents.",
      "Asked for searchKnowledge",
      "shipping.markdown",
      "house-model",
      fact,
    ]);
    await expect(page.getByRole("definition").last()).toHaveText(cost);
  });

  await test.step("the cost counts the agent apart from the playground", async () => {
    await link("Cost").click();
    await expect(page.getByRole("row", { name: "helper" })).toContainText(cost);
    await expect(page.getByRole("row", { name: "Playground" }).getByRole("cell").nth(1)).toHaveText("2");
    await expect(page.getByRole("row", { name: "house-model" }).getByRole("cell").nth(1)).toHaveText("4");
    await expect(page.locator(".recharts-bar-rectangle path")).toBeVisible();
  });
});
