import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { logIn, person } from "./support/people";

const ana = person("Ana Souza", "admin");

const file = (name: string, content: unknown) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(`\uFEFF${JSON.stringify(content)}`),
});

const bot = (name: string, blocks: object[]) =>
  file(`${name} (cópia).json`, {
    version: "6",
    id: name,
    name,
    events: [{ type: "start", outgoingEdgeId: "e" }],
    edges: [{ id: "e", to: { groupId: "g" } }],
    groups: [{ id: "g", title: "Greeting", blocks }],
  });

const shop = bot("Shop", [
  { type: "text", content: { plainText: "Hello" } },
  { type: "Google Sheets" },
  { type: "openai", options: { action: "Create chat completion", model: "small" } },
  { type: "Typebot link", options: { typebotId: "Till" } },
]);
const till = bot("Till", [{ type: "Redirect", options: { url: "https://example.com" } }]);

test("exports are previewed, imported beside what exists, and opened in the builder", async ({
  installation,
  page,
}) => {
  await installation.apply("{kind: Flow, name: shop, start: a, blocks: {a: {}}}");
  const [server] = await Promise.all([installation.serve("run"), installation.addUser(ana)]);
  await logIn(page, server.url, ana);
  await page.goto(`${server.url}/studio/flows/import`);

  await page.locator("input[type=file]").setInputFiles([shop, till, file("notes.json", { a: 1 })]);
  await expect(page.getByRole("alert")).toContainText("notes.json: not an export of Blip Builder or Typebot");
  await page.getByRole("button", { name: "Remove notes.json" }).click();

  const rows = page.getByRole("region", { name: "What will be made" }).getByRole("listitem");
  await expect(rows).toHaveText([/shop-2Draft2 to do/, /tillPublished/, /openai-chat/]);
  await page.getByLabel("OPENAI_API_KEY").fill("sk-test");
  const todo = page.getByRole("region", { name: "Left for you to do" }).getByRole("listitem");
  await expect(todo).toHaveText([/Google Sheets.*shop-2 › greeting.*Shop \(cópia\)\.json: group "Greeting", block 2/]);

  await page.getByRole("button", { name: "Import 2 flows" }).click();
  await page.getByRole("link", { name: "Open shop-2" }).click();
  await expect(page.locator('[data-block="greeting"]')).toContainText("Hello");
});
