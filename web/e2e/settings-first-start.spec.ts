import { expect } from "@playwright/test";
import { shop, test } from "./support/meta";
import { Settings } from "./support/settings";

const password = "a long enough phrase";

test("an owner goes from the set-up link to a number that the team answers", async ({
  installation,
  meta,
  page,
  browser,
  request,
}) => {
  const flowai = await installation.serve("run", `--meta-graph-url=${meta}`);
  const settings = new Settings(page, flowai.url);
  const { field, button } = settings;

  await test.step("the set-up link makes the first admin, once", async () => {
    await page.goto(flowai.url);
    await page.getByRole("link", { name: "See how to create one" }).click();
    await expect(page.getByText("open the set-up link that flowai printed")).toBeVisible();
    const link = /http\S+\/setup#\S+/.exec(flowai.output)?.[0] ?? "";
    await page.goto(link);
    await settings.fill({ "Your name": "Ana", Email: "ana@shop.example", Password: password });
    await button("Create the admin").click();
    await page.waitForURL(/\/desk/);
    await page.goto(link);
    await expect(page.getByRole("heading", { name: "Already set up" })).toBeVisible();
    await page.goto(`${flowai.url}/settings`);
  });

  await test.step("a user, with the server's refusal on its field", async () => {
    await settings.open("Users", "New user");
    await settings.fill({ Name: "Bia <b>", Email: "ana@shop.example", Password: password });
    await button("Create").click();
    await expect(field("Email")).toHaveAccessibleDescription(/Another user has this email/);
    await field("Email").fill("bia@shop.example");
    await settings.create("Bia <b>");
  });

  await test.step("hours, a queue and a canned reply", async () => {
    await settings.open("Opening hours", "New opening hours");
    await settings.fill({ Name: "office", "Friday: closes at": "17:00" });
    await button("Add a holiday").click();
    await field("Holiday 1").fill("2030-12-25");
    await field("Every year: Holiday 1").check();
    await settings.create("office");
    expect(await settings.stored("Hours/office")).toMatchObject({
      weekly: { "mon-thu": ["09:00-18:00"], fri: ["09:00-17:00"] },
      holidays: ["12-25"],
    });

    await settings.open("Queues", "New queue");
    await settings.fill({ Name: "Pós-venda", "Close for silence after": "30" });
    await page.getByRole("combobox", { name: "Members" }).fill("Bia");
    await page.getByRole("option", { name: "Bia <b>" }).click();
    await field("Opening hours").selectOption("office");
    await settings.create("Pós-venda");
    expect(await settings.stored("Queue/pos-venda")).toMatchObject({
      members: ["bia@shop.example"],
      hours: "office",
      idleTimeout: "30m",
    });

    await settings.open("Canned replies", "New reply");
    await settings.fill({ Shortcut: "hello", Text: "Hello, {name}!" });
    await settings.create("/hello");
  });

  await test.step("a key does what was ticked, until it is revoked", async () => {
    await settings.open("API keys", "New key");
    await field("Name").fill("CRM");
    await page.getByRole("radio", { name: "Only some areas" }).click();
    await field("Canned replies: Read").check();
    await button("Create").click();
    const headers = { Authorization: `Bearer ${await field("Key").textContent()}` };
    const get = (path: string) => request.get(`${flowai.url}/api/v1/${path}`, { headers });
    expect((await (await get("canned-replies")).json()).items).toEqual([{ name: "hello", text: "Hello, {name}!" }]);
    expect((await get("tickets")).status()).toBe(403);
    await page.getByRole("link", { name: "I have copied it" }).click();
    await button("Revoke CRM").click();
    await button("Revoke").click();
    await expect(page.getByText("No API keys yet")).toBeVisible();
    expect((await get("canned-replies")).status()).toBe(401);
  });

  await test.step("a WhatsApp number, with a bad token and then a good one", async () => {
    await settings.open("Channels", "Connect a channel");
    await page.getByRole("link", { name: /^WhatsApp/ }).click();
    await settings.fill({ Name: "shop", "Phone number ID": shop.number, "WhatsApp Business account ID": shop.account });
    await button("Continue").click();
    await settings.fill({ "Access token": "expired-token", "App secret": shop.appSecret });
    await button("Continue").click();
    await button("Create the flow").click();
    await expect(page.getByRole("combobox", { name: "Flow" })).toHaveValue("to-pos-venda");
    await button("Save and continue").click();

    const callback = await field("Callback URL").textContent();
    const token = (await field("Verify token").textContent()) ?? "";
    const params = { "hub.mode": "subscribe", "hub.challenge": "42", "hub.verify_token": token };
    expect(await (await request.get(callback ?? "", { params })).text()).toBe("42");
    await button("Continue").click();

    await expect(page.getByText("The token is wrong or has expired", { exact: true })).toBeVisible();
    await button("Change the token").click();
    await field("Access token").fill(shop.accessToken);
    await button("Save and test").click();
    await expect(page.getByRole("status").filter({ hasText: "The token and the IDs are right." })).toBeVisible();
    await expect(page.getByText("(Sandbox shop)")).toBeVisible();
    await button("Finish").click();
    await expect(page.getByRole("link", { name: "shop", exact: true })).toBeVisible();
  });

  const bia = await (await browser.newContext()).newPage();
  await test.step("an attendant has no settings and no live view", async () => {
    await bia.goto(`${flowai.url}/settings/users`);
    await new Settings(bia, flowai.url).fill({ Email: "bia@shop.example", Password: password });
    await bia.getByRole("button", { name: "Log in" }).click();
    await expect(bia.getByText("You do not have access to this page")).toBeVisible();
    await expect(bia.getByRole("navigation", { name: "Main" }).getByRole("link")).toHaveText(["Desk"]);
  });

  await test.step("the live view follows a ticket and presence", async () => {
    await page.getByRole("link", { name: "Live" }).click();
    const queue = page.getByRole("region", { name: "Queues" }).getByRole("row", { name: /Pós-venda/ });
    const [waiting, assigned] = ["waiting", "assigned"].map((column) => queue.locator(`[data-column=${column}]`));
    await expect(waiting).toHaveText("0");
    await shop.write(request, flowai.url, "Is my order on its way?");
    await expect(waiting).toHaveText("1");

    await bia.getByRole("button", { name: "Your status: Offline" }).click();
    await bia.getByRole("menuitem", { name: /^Online/ }).click();
    await expect(button("Status of Bia <b>: Online")).toBeVisible();
    await expect(assigned).toHaveText("1");
    await expect(waiting).toHaveText("0");

    await button("Status of Bia <b>: Online").click();
    await page.getByRole("menuitem", { name: /^Offline/ }).click();
    await button("Set offline").click();
    await expect(waiting).toHaveText("1");
    await expect(bia.getByRole("button", { name: "Your status: Offline" })).toBeVisible();
  });

  await test.step("a supervisor gets some settings, and a deactivated user is put out", async () => {
    await page.getByRole("link", { name: "Settings" }).click();
    await settings.open("Users", "Bia <b>");
    await page.getByRole("radio", { name: /^Supervisor/ }).click();
    await button("Save").click();
    await page.waitForURL(/users$/);
    await bia.goto(`${flowai.url}/settings/keys`);
    await new Settings(bia, flowai.url).fill({ Email: "bia@shop.example", Password: password });
    await bia.getByRole("button", { name: "Log in" }).click();
    const sections = bia.getByRole("navigation", { name: "Settings" }).getByRole("link");
    await expect(sections).toHaveText(["Canned replies", "Breaks"]);

    await settings.open("Users", "Bia <b>");
    await button("Deactivate").click();
    await page.getByRole("dialog").getByRole("button", { name: "Deactivate" }).click();
    await expect(bia.getByText("Your session has ended.")).toBeVisible();
    await bia.context().close();
  });

  await test.step("the audit log tells of it", async () => {
    await page.getByRole("link", { name: "Audit log" }).click();
    await field("Action").selectOption("Created an API key");
    await expect(page.getByRole("list", { name: "Audit log" }).getByRole("listitem")).toHaveText([
      /Created an API key.*Ana.*CRM · Attendant · Canned replies \(read\)/,
    ]);
  });
});
