import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { Builder } from "./support/builder";
import { Desk } from "./support/desk";
import { test } from "./support/fixtures";
import { Fields } from "./support/forms";
import { listen } from "./support/net";
import { logIn, person } from "./support/people";
import { Settings } from "./support/settings";
import { Visit } from "./support/shop";
import { Site } from "./support/site";

test.use({ reducedMotion: "reduce", viewport: { width: 1500, height: 900 } });

const resources = (site: string) => `
- {kind: Channel, name: site, type: webchat, flow: closed, allowedOrigins: ["${site}"]}
- {kind: Flow, name: closed, start: sorry, blocks: {sorry: {actions: [{send: We are closed.}]}}}
- {kind: Queue, name: support, title: Support, members: [ana@flowai.example]}
`;

test("a bot is built on a blank canvas, tried, published, and talked to in the widget", async ({
  installation,
  page,
  anotherPage,
}) => {
  const asked: string[] = [];
  const orders = createServer((request, response) => {
    asked.push(request.url ?? "");
    response.setHeader("Content-Type", "application/json").end('{"state": "on its way"}');
  }).unref();
  const host = `127.0.0.1:${await listen(orders)}`;
  installation.env.FLOWAI_TOOL_ALLOW = host;
  const site = new Site();
  await site.open();
  const admin = person("Ana Souza", "admin");
  await installation.apply(resources(site.url));
  const [server, customer] = await Promise.all([installation.serve("run"), anotherPage(), installation.addUser(admin)]);
  site.gatewayURL = server.url;
  await logIn(page, `${server.url}/studio/tools`, admin);

  const builder = new Builder(page, "orders");
  const form = new Fields(builder.form);

  await test.step("a tool is made", async () => {
    const studio = new Settings(page, server.url, "Studio");
    await studio.open("Tools", "New tool");
    await studio.fill({
      Name: "order",
      Address: `http://${host}/orders/{{ number }}`,
      "Sample answer": '{"state": "packed"}',
    });
    await studio.button("Add “number” as a parameter").click();
    await studio.create("order");
  });

  await test.step("a menu, a validated question, the tool and a handoff", async () => {
    await builder.create("A blank canvas");
    await builder.piece("Menu").dragTo(builder.canvas, { targetPosition: { x: 180, y: 200 } });
    await form.fill({ Text: "How can I help?" });
    await form.group("Button 1").fill({ "Button's text": "My order" });
    await form.group("Button 2").fill({ "Button's text": "A person" });

    await builder.link("menu", "A person", { x: 110, y: 200 });
    await page.getByRole("menuitem", { name: "People" }).click();
    await form.pick({ Queue: "Support" });

    await builder.select("menu");
    await builder.piece("Question").click();
    await form.fill({ Text: "What is its number?", "Save the answer in": "number" });
    await form.choose({ Accept: "A number" });
    await form.press("Create the variable “number”", "If the answer is not valid");
    await form.fill({ Say: "Digits only, please." });

    await builder.piece("Tool").click();
    await form.pick({ Tool: "order", "If it fails, go to": "people" });
    await form.fill({ number: "{{ number }}", "Save its answer in": "order" });
    await form.press("Create the variable “order”");

    await builder.piece("Message").click();
    await form.fill({ Text: "Order {{ number }} is {{ order.state }}." });
    await form.pick({ "Next block": "menu" });
    await builder.draft();
    await expect(builder.button("0 problems")).toBeVisible();
  });

  await test.step("it is tried beside the canvas, with the tool's sample", async () => {
    await builder.button("Try").click();
    const trial = page.getByRole("complementary", { name: "Try" });
    const say = (text: string) => new Fields(trial).enter("Message", text);
    await say("Hello");
    await expect(builder.block("menu")).toHaveAttribute("data-lit", "current");
    await builder.button("My order", trial).click();
    await expect(builder.block("question")).toHaveAttribute("data-lit", "current");
    await say("the red one");
    await expect(trial).toContainText("Digits only, please.");
    await say("42");
    await expect(trial).toContainText("Order 42 is packed.");
    await expect(trial.getByRole("definition").filter({ hasText: "packed" })).toBeVisible();
    expect(asked).toEqual([]);
  });

  await test.step("once published, it answers a visitor, calls the real system and hands over", async () => {
    await builder.publish(1, "site");
    await customer.goto(site.url);
    const visit = await new Visit(customer).open();
    const tap = (name: string) => visit.log.getByRole("button", { name, disabled: false }).click();
    const hear = (text: string) => expect(visit.log.getByText(text)).toBeVisible();
    await visit.say("Hello");
    await tap("My order");
    await hear("What is its number?");
    await visit.say("no idea");
    await hear("Digits only, please.");
    await visit.say("77");
    await hear("Order 77 is on its way.");
    expect(asked).toEqual(["/orders/77"]);
    await tap("A person");

    await page.goto(`${server.url}/desk`);
    const desk = new Desk(page);
    await desk.lists.getByRole("tab", { name: "Waiting 1" }).click();
    await desk.open("Visitor");
    await expect(desk.bubble("Order 77 is on its way.")).toBeVisible();
  });
  site.close();
});
