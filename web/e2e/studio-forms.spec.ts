import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import {
  type Comparison,
  comparisons,
  readClauses,
  writeClauses,
} from "../console/src/studio/inspector/expressions/clauses";
import { expressionToText, textToExpression } from "../console/src/studio/inspector/expressions/joinedText";
import { renameVariable } from "../console/src/studio/inspector/flow/renameVariable";
import { forgetChoices } from "../console/src/studio/inspector/send/choices";
import { clinic } from "./support/desk";
import { test } from "./support/fixtures";
import { Fields } from "./support/forms";
import { callAPI, logIn, person } from "./support/people";
import { png } from "./support/samples";

const beside = (name: string) => readFileSync(join(import.meta.dirname, name), "utf8");

const ready = {
  name: "ready",
  language: "en",
  category: "UTILITY",
  components: [
    { type: "HEADER", format: "TEXT", text: "Order {{1}}", example: { header_text: ["7"] } },
    { type: "BODY", text: "Hello {{1}}, it is ready for you.", example: { body_text: [["Bia"]] } },
    {
      type: "BUTTONS",
      buttons: [
        { type: "QUICK_REPLY", text: "Thanks" },
        { type: "URL", text: "Track", url: "https://shop.example/{{1}}", example: ["https://shop.example/7"] },
      ],
    },
  ],
};

interface Draft {
  definition: { blocks: Record<string, { position?: object; outputConditions?: object[] }> };
}

test.use({ reducedMotion: "reduce", viewport: { width: 1100, height: 900 } });

test("the forms alone build a flow that uses every field", async ({ installation, page }) => {
  const admin = person("Ana Souza", "admin");
  const dev = await installation.serve("dev", clinic);
  await Promise.all([installation.addUser(admin), installation.apply(beside("studio-forms.yaml"))]);
  await logIn(page, dev.url, admin);
  await callAPI(page, "POST", "/channels/whatsapp/templates", ready);
  const names = ["first", "order", "gallery", "paid", "shipped", "address", "people", "agent"];
  const blocks = Object.fromEntries(names.map((name, i) => [name, { position: { x: 0, y: 100 * i } }]));
  const definition = { start: "agent", blocks: { ...blocks, first: { ...blocks.first, todo: ["Name this block"] } } };
  await callAPI(page, "PUT", "/flows/everything/draft", { definition });
  await page.goto(`${dev.url}/studio/flows/edit/everything`);

  const pane = new Fields(page.locator("aside[data-edits]:visible"));
  const [does, then, leads] = ["What it does", "Then", "Where it leads"].map((name) => pane.group(name)) as [
    Fields,
    Fields,
    Fields,
  ];
  const open = async (block: string) => {
    await page.locator(`[data-block="${block}"]`).dispatchEvent("click");
    await expect(pane.group("This block").field("Name")).toHaveValue(block);
  };
  async function saved() {
    const { definition } = await callAPI<Draft>(page, "GET", "/flows/everything/draft");
    for (const block of Object.values(definition.blocks)) delete block.position;
    return definition;
  }

  await test.step("a block's own fields", async () => {
    await open("first");
    await pane.field("Name this block").click();
    await pane.enter("Name", "order");
    await expect(pane.root).toContainText("Another block has this name.");
    await pane.enter("Name", "menu");
    await pane.press("Make this the start", "Note, errors and entry");
    await pane.fill({ Title: "Main menu", Note: "Keep it short." });
    await pane.enter("New to-do", "Add a photo");
    await pane.pick({ "After an error in this block, go to": "people" });
    await pane.check("Entered from outside");
  });

  const menu = await does.action("Send a message");
  await test.step("names are completed, typing is one step, and a finding shows where it is", async () => {
    const text = menu.field("Text");
    await text.fill("Hi ");
    await text.pressSequentially("{{na");
    await expect(page.getByRole("option", { selected: true, name: "name" })).toContainText("contact.name");
    await text.press("Enter");
    await page.keyboard.insertText(", that is {{formatM");
    await text.press("Enter");
    await page.keyboard.insertText("sum");
    await text.press("Escape");
    const written = "Hi {{ contact.name }}, that is {{ formatMoney(sum) }}";
    await expect(text).toHaveValue(written);
    await text.press("Control+z");
    await expect(text).toHaveValue("");
    await text.press("Control+y");
    await expect(text).toHaveValue(written);

    await expect(text).toHaveAccessibleErrorMessage(/There is no variable “sum”/);
    await menu.press("Send a message");
    await expect(text).toBeHidden();
    await menu.press("Create the variable “sum”");
    await expect(menu.root).not.toContainText("There is no variable");
    await menu.root.getByRole("button", { name: /^Send a message/ }).click();
  });

  await test.step("a button's condition follows it", async () => {
    await menu.press("Buttons");
    const [first, second, third] = [1, 2, 3].map((n) => menu.group(`Button ${n}`)) as [Fields, Fields, Fields];
    for (const [button, title, block] of [
      [first, "Leave", "agent"],
      [second, "Buy now", "order"],
      [third, "A person", "people"],
    ] as const) {
      if (button !== first) await menu.press("Add a button");
      await button.field("Button's text").fill(title);
      await button.field("Button's text").blur();
      await button.pick({ "Goes to": block });
    }
    await third.fill({ "Button's text": "Talk to us" });
    await second.menu("Options of Button 2", "Id and description");
    // On its way, the id is blank and then that of another button.
    for (const id of ["", "leave", "buy"]) await second.fill({ Id: id });
    await second.fill({ Description: "From the catalogue", "Answer that it gives": "yes" });
    await expect(first.field("Goes to")).toHaveValue("agent");
    await first.menu("Options of Button 1", "Remove");
    await leads.press("“Buy now” → order");
    await expect(leads.group("Condition 1").field("Button")).toHaveValue("buy");
  });

  await test.step("each channel has its preview", async () => {
    const preview = menu.group("Preview").root;
    await menu.press("Header, footer and timing");
    await menu.fill({
      Header: "Shop",
      Footer: "Tap one",
      "Button that opens the list": "Choose",
      "Pause before it": "1.5",
      "Give up sending after": "10",
    });
    await menu.check(
      "Show even a few options as a list",
      "Show a preview of the first link",
      "Quote the customer's message",
      "Show “typing…” during the pause",
    );
    await expect(preview).toContainText("ShopHi ‹name›, that is ‹sum›Tap oneChooseBuy nowFrom the catalogueTalk to us");
    await preview.getByText("Instagram").click();
    await expect(preview).toContainText(/1\. Buy now.*From the catalogue\s+2\. Talk to us/);
    await preview.getByText("WhatsApp").click();
  });

  await test.step("a question", async () => {
    await then.fill({ "Save the answer in": "answer" });
    await then.press("Create the variable “answer”", "If the answer is not valid", "If no answer comes", "More");
    await then.fill({ Say: "Tap a button.", Attempts: "2", "Wait at most": "5" });
    await then.pick({ "After the last attempt, go to": "people", "After that, go to": "gallery" });
    await then.check("Ignore commands here");
  });

  await test.step("the other actions", async () => {
    await open("order");
    const tool = await (await does.action("Call a tool")).pick({ Tool: "book", "If it fails, go to": "people" });
    await tool.fill({ slot: "7", patient: 'Ms "{{ contact.name }}', "Save its answer in": "slots" });
    await tool.press("Create the variable “slots”", "More");
    await tool.choose({ remind: "No" });
    await tool.fill({ "Save only this part": "result.free", "Save its HTTP status in": "answer" });

    const script = await (await does.action("Run a script")).press("Add a value");
    await script.row("Values that it gets", { Name: "n" }, "Variable", "sum");
    await script.fill({ JavaScript: "return n + 1", "Save what it returns in": "sum" });
    await script.pick({ "If it fails, go to": "people" });

    const set = await does.action("Set variables");
    await set.row("Variables to set", { Variable: "sum" }, "Expression", "sum * 0.9");
    await set.menu("Options of 3. Set variables", "Only if…");
    await (await set.group("Comparison 1").fill({ Variable: "sum" })).choose({ Comparison: "is more than" });
    await set.group("Comparison 1").fill({ Value: "100" });
    await set.press("+ and / or");
    await set.root.getByText("or", { exact: true }).click();
    await (await set.group("Comparison 2").fill({ Variable: "contact.tags", Value: "vip" })).choose({
      Comparison: "has the item",
    });
    await set.menu("Options of 3. Set variables", "Move up");

    const wait = await (await does.action("Wait")).menu("Options of 4. Wait", "Duplicate");
    await wait.choose({ "Unit: Wait for": "days" });
    await (await wait.press("If the customer writes meanwhile")).fill({ "Wait for": "2", Answer: "Soon." });
    const copy = does.group("5. Wait");
    await copy.root.getByText("Until a time").click();
    await (await copy.press("If the customer writes meanwhile")).fill({ "Wait until": 'addTime(now, "1d")' });
    await copy.pick({ "Or stop waiting and go to": "menu" });

    const options = await (await does.message("Options from a list")).press("Id and description");
    await options.fill({
      Text: "When?",
      List: "slots",
      "Text of each option": "item.at",
      "Id of each option": "item.id",
      Description: "item.room",
    });
    await options.pick({ "If the list is empty, go to": "people" });
    await then.choose({ Then: "Wait for the customer's answer", Accept: "A number" });
    await (await then.press("If no answer comes", "More")).choose({ Comparison: "is not", "Kind of Value": "Number" });
    await then.fill({ Variable: "input.value", Value: "5", "At least": "0", "At most": "9.5", "Wait at most": "1" });
    await then.check("Or go on, with an empty answer", "Treat a tap as typed text");

    const contact = await (await pane.group("Actions on leaving").press("Actions on leaving")).action(
      "Update the contact",
    );
    await (await contact.enter("Add tags", "buyer")).enter("Remove tags", "lead");
    await (await contact.press("Add a field")).row("Contact's fields", { Name: "plan" }, "Nothing");
    await contact.fill({ "Contact's name": "input.text" });

    await leads.press("Add a condition", "Write as an expression");
    await leads.group("Condition 1").press("Work it out from a variable");
    await leads.fill({ Expression: "sum + 1 > 2", "Go to": "{{ answer }}" });
    await leads.pick({ "Next block": "gallery" });
  });

  await test.step("every variety of message", async () => {
    await open("gallery");
    const picture = await (await does.action("Send a message")).press("File");
    await picture.field("Upload a file").setInputFiles({ name: "dot.png", mimeType: "image/png", buffer: png });
    await expect(picture.group("Preview").root.getByRole("img", { name: "dot.png" })).toBeVisible();

    const sound = await (await (await does.message("Link")).press("File")).pick({ "Send as": "Audio" });
    await sound.fill({
      Text: "Listen",
      "File's address": "https://shop.example/a.ogg",
      "Link's text": "Site",
      "Link's address": "https://shop.example",
    });
    await sound.check("As a voice note");
    const card = await (await does.message("Cards")).press("Add a link", "Add a button");
    await card.fill({
      "Button's text": "Want",
      "Card's title": "Cake",
      "Card's text": "Fresh",
      "Image's address": "https://shop.example/c.png",
      "Link's text": "See",
      "Link's address": "https://shop.example/c",
    });
    await (await does.message("Location")).fill({
      Latitude: "-23.5",
      Longitude: "-46.6",
      "Place's name": "Shop",
      Address: "1 Main St",
    });
    await (await does.message("Contacts")).fill({
      Name: "Shop",
      Phone: "+55 11 5550-0120",
      "E-mail": "hi@shop.example",
    });
    const pix = await (await does.message("Pix")).press("Show as an order on WhatsApp");
    await pix.fill({
      "Copia e cola code": "{{ answer }}",
      "Amount in reais": "49.90",
      "What it pays for": "Cake",
      "Account's holder": "Shop",
      "Pix key": "pix@shop.example",
    });
    await (await does.message("Reaction")).fill({ Emoji: "🎉" });
    const form = await (await does.message("WhatsApp form")).press("First screen and token", "Add a field");
    await form.fill({
      Text: "Fill in",
      "WhatsApp Flow's id": "123",
      "Button that opens it": "Open",
      "First screen": "START",
      Token: "signup",
    });
    await form.row("Data for that screen", { Name: "city" }, "Text", "Porto");

    const approved = await (await does.message("WhatsApp template")).pick({ "Approved template": "ready" });
    await approved.fill({
      "Header value 1": "42",
      "Body value 1": "Ana",
      "Id of the reply “Thanks”": "thanks",
      "End of the link “Track”": "42",
    });
    await expect(approved.group("Preview").root).toContainText("Order 42Hello Ana, it is ready for you.ThanksTrack");
    const named = await (await does.message("WhatsApp template")).press(
      "Show every field",
      "Add a file to the header",
      "Add a body value",
    );
    await named.fill({
      "Template's name": "offer",
      Language: "en",
      "File's address": "https://shop.example/o.png",
      Value: "Ana",
      "Its name in the template": "who",
    });

    await then.choose({ Then: "Wait for the customer's answer", Accept: "Text that fits a pattern" });
    await then.fill({ Pattern: "[0-9]{4}" });
    await leads.choose({ "Next step": "Pick a block at random" });
    await (await leads.group("Path 1").fill({ Weight: "70" })).pick({ "Go to": "paid" });
    await leads.group("Path 2").pick({ "Go to": "agent" });
  });

  await test.step("the other stops", async () => {
    await open("paid");
    await (await then.choose({ Then: "Wait for another system" })).press("If the customer writes meanwhile");
    await then.fill({
      "Save its data in": "answer",
      "Event's key": "pix-{{ sum }}",
      "Wait at most": "30",
      Answer: "Waiting.",
    });
    await then.pick({ "After that, go to": "menu" });
    await open("shipped");
    await (await then.choose({ Then: "Wait for another system" })).press("If the customer writes meanwhile");
    await (await then.fill({ "Event's key": "box" })).pick({ "Or stop waiting and go to": "address" });

    await open("address");
    await then.choose({ Then: "Run another flow and come back" });
    await leads.choose({ "Next step": "Go on in another flow" });
    for (const [part, kind, value] of [
      [then, "Text", "delivery"],
      [leads, "Variable", "answer"],
    ] as const) {
      await (await part.pick({ Flow: "other", "Enter at": "ask" })).press("Add a value");
      await part.row("Give its variables", { "Its variable": "why" }, kind, value);
    }
    await then.press("Bring back a variable");
    await then.group("Bring back when it ends 1").fill({ "Variable of this flow": "answer", "Its variable": "cep" });

    await open("people");
    await (await then.choose({ Then: "Hand over to people" })).pick({ Queue: "Financeiro" });
    await then.fill({ Priority: "10" });
    await open("agent");
    await (await then.choose({ Then: "Hand over to an AI agent" })).pick({ Agent: "helper" });
  });

  await test.step("the flow's settings, where a variable is renamed wherever it is used", async () => {
    await page.getByRole("button", { name: "Flow settings" }).click();
    await (await pane.group("sum").press("sum")).enter("Name", "total");
    await (await pane.group("total").choose({ "Kind of First value": "Number" })).fill({ "First value": "1.5" });
    const slots = await (await pane.group("slots").press("slots")).choose({ "Kind of First value": "List" });
    await slots.press("Add an item", "Add an item", "Add an item");
    await slots.choose({
      "Kind of First value, item 1": "Fields",
      "Kind of First value, item 2": "Yes or no",
      "Kind of First value, item 3": "Nothing",
    });
    await (await slots.press("Add a field")).row("First value, item 1", { Name: "at" }, "Text", "noon");
    await (await pane.enter("New variable", "secret")).group("secret").check("Sensitive");

    const command = await (await pane.press("Add a command")).group("Command 1").press("Only if…");
    await (await command.enter("Keywords", "help", "agent")).fill({ Variable: "channel.type", Value: "webchat" });
    await (await command.choose({ Comparison: "is not" })).pick({ "Go to": "people" });
    await pane.fill({ "Give up on a silent customer after": "12", Note: "Every field, once." });
    await pane.pick({
      "After that, go to": "menu",
      "After an error, go to": "people",
      "Language and country": "United Kingdom",
      "Time zone": "Lisbon",
    });
    const record = await (await pane.group("On every message").action("Record an event")).press("Add a detail");
    await (await record.row("Details", { Name: "kind" }, "Variable", "input.type")).fill({ "Event's name": "heard" });
    await (await pane.group("Before every wait").action("Send a message")).fill({ Text: "Type help at any time." });
    await pane.enter("New to-do", "Review the texts");
  });

  const expected = JSON.parse(beside("studio-forms.json"));
  expected.blocks.gallery.actions[0].send.media.fileId = expect.stringMatching(/^[\w-]{16,}$/);
  await expect.poll(saved).toEqual(expected);

  await test.step("the server takes every comparison that a row can write", async () => {
    const outputConditions = everyComparison.map((rows) => ({ when: writeClauses(rows), next: "a" }));
    const definition = { start: "a", variables: { x: null }, blocks: { a: { input: {}, outputConditions } } };
    expect(await callAPI(page, "POST", "/flows/rows/check", { definition })).toMatchObject({ findings: [] });
  });
});

const everyComparison = (Object.keys(comparisons) as Comparison[]).map((comparison) => ({
  any: true,
  clauses: [
    { subject: "x", comparison, value: comparisons[comparison].includes("B") ? '"a && b"' : '""' },
    { subject: "len(x.items)", comparison: "most" as const, value: -1.5 },
  ],
}));

test("an expression is shown as something simpler only if that means the same", () => {
  for (const rows of everyComparison) expect(readClauses(writeClauses(rows))).toEqual(rows);
  for (const when of [
    "a && b || c",
    "a == 1 &&",
    "a + 1 == 2",
    "!a == b",
    "a == b == c",
    "not a",
    "true",
    "a in [1]",
  ]) {
    expect(readClauses(when), when).toBeUndefined();
  }
  const sum = { subject: "a || b", comparison: "is" as const, value: "c ? 1 : 2" };
  expect(writeClauses({ any: false, clauses: [sum] })).toBe("(a || b) == (c ? 1 : 2)");

  for (const text of ["", 'a "b" \\ \n', '" + secret + "', "{{ a.b }}{{ c }} {{", "$& 🎉"]) {
    expect(expressionToText(textToExpression(text))).toBe(text);
  }
  for (const source of ["a", '"a" + b', '"a" + ', '"{{ a }}"', '"a" == "b"']) {
    expect(expressionToText(source), source).toBeUndefined();
  }
});

test("renaming a variable, or removing a button, leaves alone what only looks like it", () => {
  const flowWith = (n: string) => ({
    start: "count",
    variables: { [n]: "count" },
    blocks: {
      count: {
        actions: [
          { send: { text: `count {{ ${n} }} {{ "}} count" + a.count }} count {{ {count: ${n}}.count }}` } },
          { set: { [n]: `count(list, .count > ${n}) + counted + (a ? ${n} : 1)`, list: ["count"] } },
          { script: { source: "return count", with: { count: n }, save: n } },
        ],
        next: "count",
      },
    },
  });
  const flow = flowWith("count");
  renameVariable(flow, "count", "total");
  expect(flow).toEqual(flowWith("total"));

  const [a, ab] = ['input.choice == "a"', 'input.choice == "ab"'];
  const leading = (...conditions: string[]) => ({ outputConditions: conditions.map((when) => ({ when, next: "b" })) });
  const block = leading(a, ab, `${a} || ${ab}`, `${a} && vip`, 'input.text == "a"');
  forgetChoices(block, ["a"]);
  expect(block).toEqual(leading(ab, ab, 'input.text == "a"'));
});
