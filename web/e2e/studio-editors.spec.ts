import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { listen } from "./support/net";
import { callAPI, logIn, person } from "./support/people";
import { Settings } from "./support/settings";
import { WhatsAppCustomer } from "./support/whatsapp";

test.use({ reducedMotion: "reduce" });

test("an admin makes a tool, a trigger and an endpoint, and sees why a message was sent", async ({
  installation,
  page,
}) => {
  const calls: string[] = [];
  const orders = createServer((request, response) => {
    calls.push(`${request.method} ${request.url} ${request.headers.authorization}`);
    response.end(`{"id": 9007199254740993, "state": "shipped", "seen": "${request.headers.authorization}"}`);
  }).unref();
  const host = `127.0.0.1:${await listen(orders)}`;
  installation.env.FLOWAI_TOOL_ALLOW = host;
  const bot = test.info().outputPath("bot");
  cpSync(join(import.meta.dirname, "studio-editors.yaml"), join(bot, "bot.yaml"));
  const flowai = await installation.serve("dev", bot);
  const admin = person("Ana Dias", "admin");
  await installation.addUser(admin);
  await logIn(page, flowai.url, admin);
  await page.goto(`${flowai.url}/studio/tools`);
  const studio = new Settings(page, flowai.url, "Studio");
  const { field, button } = studio;

  await test.step("saving what was not touched changes nothing", async () => {
    for (const [section, kind, name] of [
      ["Tools", "Tool", "everything"],
      ["Tools", "Tool", "granted"],
      ["Tools", "Tool", "basic"],
      ["Comment triggers", "CommentRule", "spam"],
      ["Comment triggers", "CommentRule", "hello"],
      ["Form endpoints", "FormEndpoint", "booking"],
    ]) {
      await studio.open(section, name);
      await expect(button("Save")).toBeVisible();
      expect(await page.content()).not.toContain("hush-");
      const saved = page.waitForResponse((answer) => answer.request().method() === "PUT");
      await button("Save").click();
      expect((await saved).status()).toBe(200);
      // Any change, of a secret or of one digit, would have made a new version.
      expect(await studio.stored(`${kind}/${name}`)).toMatchObject({ version: 1 });
    }
  });

  await test.step("a tool is tried before it is saved, and after", async () => {
    const result = page.getByRole("region", { name: "Result of the trial call" });
    await studio.open("Tools", "New tool");
    await studio.fill({ Name: "order", Address: `http://${host}/orders/{{ number }}` });
    await button("Add “number” as a parameter").click();
    await field("Kind of authentication").selectOption("Token (Bearer)");
    await studio.fill({ Token: "hush-order-token", number: "A 7" });
    await button("Make a trial call").click();
    await expect(result).toContainText("It worked");
    await expect(result).toContainText('"seen": "Bearer ***"');
    await button("Use as the sample").click();
    await expect(field("Sample answer")).toHaveValue(/9007199254740993/);
    await result.getByRole("button", { name: "Request" }).click();
    await expect(result).toContainText("Authorization: Bearer ***");
    await studio.create("order");

    await studio.open("Tools", "order");
    await field("Method").selectOption("DELETE");
    await field("number").fill("8");
    await button("Make a trial call").click();
    await expect(page.getByRole("dialog")).toContainText("may create, change or delete");
    expect(calls).toHaveLength(1);
    await button("Make the call").click();
    await expect(result).toContainText("It worked");

    await field("Method").selectOption("GET");
    await field("Address").fill(`http://${host}/elsewhere/{{ number }}`);
    await button("Make a trial call").click();
    await expect(page.getByRole("alert").filter({ hasText: "The call was not made" })).toContainText("type this again");
    expect(calls).toEqual(["GET /orders/A%207 Bearer hush-order-token", "DELETE /orders/8 Bearer hush-order-token"]);
    await page.getByRole("link", { name: "Cancel" }).click();
    await button("Discard").click();
  });

  await test.step("a trigger is tried, and then lists what it did", async () => {
    await studio.open("Comment triggers", "New trigger");
    await studio.fill({ Name: "price", Words: "preço" });
    await page.keyboard.press("Enter");
    await field("Instagram account").selectOption("insta");
    await studio.fill({ "Private reply": "Hi {{ username }}!", "A comment": "PRECO?" });
    await expect(page.getByRole("status").filter({ hasText: "This trigger would act" })).toContainText("Hi ana!");
    await field("A comment").fill("bom dia, preço?");
    await expect(page.getByText("but “hello” comes first")).toBeVisible();
    await studio.create("price");

    const sandbox = readFileSync(join(installation.folder, "sandbox.url"), "utf8");
    const data = { from: { id: "55", username: "bia" }, text: "qual o preço?" };
    await page.request.post(`${sandbox}/instagram/comments`, { data, failOnStatusCode: true });
    await expect.poll(async () => JSON.stringify(await callAPI(page, "GET", "/comment-activations"))).toContain("bia");
    await studio.open("Comment triggers", "price");
    await expect(page.getByRole("list", { name: "Latest comments" })).toContainText("qual o preço?");
  });

  await test.step("an endpoint is put together step by step, and its channel gets a key", async () => {
    await studio.open("Form endpoints", "New endpoint");
    await field("Name").fill("survey");
    await field("WhatsApp number").selectOption("whatsapp");
    const screens = page.getByRole("region", { name: "When a screen is sent" });
    await screens.getByRole("button", { name: "Add a screen" }).click();
    await field("Screen's ID").fill("MARK");
    await page.keyboard.press("Enter");
    await button("Create").click();
    await expect(screens).toContainText("End with a step that always answers");
    await screens.getByRole("button", { name: "Add a step" }).click();
    await page.getByRole("menuitem", { name: "Show a screen" }).click();
    await field("Screen to show").fill("THANKS");
    await button("Create").click();
    await expect(field("Endpoint URI")).toHaveText(`${flowai.url}/webhooks/whatsapp/forms/survey`);
    expect(await studio.stored("FormEndpoint/survey")).toMatchObject({
      screens: { MARK: [{ show: { screen: "THANKS" } }] },
    });
    await button("Make and register a key").click();
    await expect(page.getByText("All of the channel's forms use it")).toBeVisible();
  });

  await test.step("a reply leads back to the message, the condition and the tool behind it", async () => {
    await new WhatsAppCustomer(installation, flowai, "João", "5511955500101").say("where is my order?");
    await page.goto(`${flowai.url}/desk?view=waiting`);
    await page.getByRole("link", { name: /João/ }).click();
    const why = page.getByRole("button", { name: "Why did this happen?" });
    await page.getByRole("article").filter({ hasText: "It is on its way." }).locator(why).click();
    const drawer = page.getByRole("dialog", { name: "Why did this happen?" });
    await expect(drawer.locator("b")).toHaveText([
      "The message arrived from WhatsApp",
      "Saved in the history",
      "The flow “bot” ran, in version 1",
      "Entered “Main menu”",
      "Entered “Find the order”",
      "Message to the customer",
      "Called the tool “everything”",
      "Went on in “Find the order”",
      "Entered “person”",
      "Variables changed",
      "Message to the customer",
      "A ticket was opened in the queue “support”",
    ]);
    await expect(drawer.locator("[aria-current]")).toContainText(/It is on its way.*Meta accepted it.*Delivered/);
    await expect(drawer.locator('[data-held="true"]')).toHaveText('input.text contains "order"');
    await drawer.getByRole("link", { name: "Open the block" }).nth(1).click();
    await expect(page).toHaveURL(`${flowai.url}/studio/flows/edit/bot?block=find`);
  });
});
