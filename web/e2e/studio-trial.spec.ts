import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { Builder } from "./support/builder";
import { test } from "./support/fixtures";
import { Fields } from "./support/forms";
import { callAPI, logIn, person } from "./support/people";
import { WhatsAppCustomer } from "./support/whatsapp";

test.use({ reducedMotion: "reduce", viewport: { width: 1500, height: 900 } });

const resources = join(import.meta.dirname, "studio-trial.yaml");

test("a flow is tried and saved as a test, and a change shows in that test and in real conversations", async ({
  installation,
  page,
}) => {
  const admin = person("Olga Reis", "admin");
  const dev = await installation.serve("dev", resources);
  await installation.addUser(admin);
  for (const [index, name] of ["Bia", "Caio", "Dora"].entries()) {
    const customer = new WhatsAppCustomer(installation, dev, name, `551197000000${index}`);
    await customer.say("oi");
    await customer.say(name === "Dora" ? "Pay" : "Track");
  }
  await logIn(page, `${dev.url}/studio/flows/edit/shop`, admin);

  const builder = new Builder(page, "shop");
  const { button, dialog } = builder;
  const trial = page.getByRole("complementary", { name: "Try" });
  const say = (text: string) => new Fields(trial).enter("Message", text);
  const tap = (title: string) => button(title, trial).last().click();
  const hear = (text: string) => expect(trial.getByRole("article").filter({ hasText: text }).last()).toBeVisible();
  const answer = async (fields: Record<string, string>, action: string) => {
    for (const [name, value] of Object.entries(fields)) await dialog.getByLabel(name, { exact: true }).fill(value);
    await button(action, dialog).click();
    await expect(dialog).toBeHidden();
  };
  const choose = async (menu: string, item: string) => {
    await button(menu, trial).click();
    await page.getByRole("menuitem", { name: item }).click();
  };

  await test.step("a conversation goes through a timer, a tool, an event and a handoff", async () => {
    await button("Try").click();
    await say("oi");
    await tap("Skip 10 min");
    await hear("Still there?");
    await tap("Track");
    await say("42");
    await trial.getByText("My answer").click();
    await trial.getByLabel("Answer", { exact: true }).fill('{"status": "late"}');
    await tap("Go on");
    await hear("Order 42 is late.");
    await expect(trial.getByRole("log")).toContainText(/Calls orders · your answer.*\+buyer.*Records tracked/s);
    await tap("Pay");
    await expect(builder.block("pay")).toHaveAttribute("data-lit", "current");
    await tap("Post the event");
    await answer({ "Its data": '{"amount": 80}' }, "Post");
    await hear("We got 80.");
    await tap("Talk");
    await tap("End the handoff");
    await answer({}, "Give it back to the flow");
    await hear("Closed as resolved.");
  });

  await test.step("it is saved, downloaded, and passes in the terminal", async () => {
    await tap("Save as a test");
    await answer({ "Name of the test": "A late order" }, "Save");
    await trial.getByRole("tab", { name: "Tests" }).click();
    const [download] = await Promise.all([page.waitForEvent("download"), tap("Download A late order")]);
    const file = join(installation.folder, download.suggestedFilename());
    await download.saveAs(file);
    expect(readFileSync(file, "utf8")).toContain("Order 42 is late.");
    expect(await installation.command(["flow", "test", resources, file])).toContain("1 passed");
    await trial.getByRole("tab", { name: "Setup" }).click();
    await trial.getByLabel("Name", { exact: true }).fill("Eva");
    await trial.getByRole("tab", { name: "Conversation" }).click();
    await hear("Hi Eva!");
  });

  await test.step("from a block, the customer sends a file, a place and a form", async () => {
    // The canvas has followed the conversation, so the block may be out of sight.
    await builder.block("take").dispatchEvent("click");
    await button("Try").click();
    await choose("Start at", "The selected block");
    await choose("More to send", "Send a file");
    await answer({ "File name": "receipt.jpg" }, "Send");
    await hear("Got receipt.jpg.");
    await choose("More to send", "Send a place");
    await answer({ Name: "Home" }, "Send");
    await choose("More to send", "Answer a form");
    await button("Add a value", dialog).click();
    await answer({ Name: "size", Value: "38" }, "Send");
    await hear("Got 38.");
    await tap("Take back the last step");
    await expect(trial.getByRole("article").last()).toHaveText("Got Home.");
  });

  await test.step("a change fails the test, and is found in two real conversations", async () => {
    await button("Replay").click();
    const replay = page.getByRole("complementary", { name: "Replay" });
    await expect(replay).toContainText("Nothing changes for these customers");
    const { definition } = await callAPI<{ definition: object }>(page, "GET", "/flows/shop");
    const changed = JSON.parse(JSON.stringify(definition).replace("Which order?", "Which order number?"));
    await callAPI(page, "PUT", "/flows/shop/draft", { definition: changed });
    await builder.open();
    await button("Try").click();
    await trial.getByRole("tab", { name: "Tests" }).click();
    await tap("Run the tests");
    await expect(trial.getByRole("insertion")).toHaveText(/number/);

    await button("Replay").click();
    await expect(builder.block("ask")).toContainText("2 differ");
    await expect(replay.getByRole("article")).toHaveText([/Caio.*Which order\?.*Which order number\?/, /Bia/]);
    await expect(replay.getByRole("link", { name: "Bia" })).toHaveAttribute("href", /^\/desk\/chats\/\w+\?message=/);
    await button("Publish").click();
    await expect(dialog).toContainText("1 saved test fails, of 1.");
    await expect(dialog).toContainText("(3), 2 would go differently.At Ask for the order.");
  });
});
