import { expect } from "@playwright/test";
import { Builder } from "./support/builder";
import { test } from "./support/fixtures";
import { callAPI, logIn, person } from "./support/people";

test.use({ reducedMotion: "reduce", viewport: { width: 1500, height: 900 } });

const [ana, bia] = [person("Ana Souza", "admin"), person("Bia Lima", "admin")];

const shop = `kind: Flow
name: shop
start: ask
variables: {account: 9007199254740993, email: ""}
blocks:
  ask:
    actions: [{send: {text: Pick one, buttons: [Tea, {id: c, title: Coffee}]}}]
    input: {type: choice}
    outputConditions: [{when: input.choice == "Tea", next: tea}]
  tea:
    actions: [{send: "Chá for {{ email }}"}]
`;

test("the canvas and its YAML edit one draft, which two people share, publish and roll back", async ({
  installation,
  page,
  anotherPage,
}) => {
  await installation.apply(shop);
  const [server, office] = await Promise.all([
    installation.serve("run"),
    anotherPage(),
    installation.addUser(ana),
    installation.addUser(bia),
  ]);
  await Promise.all([logIn(page, server.url, ana), logIn(office, server.url, bia)]);
  const [mine, theirs] = [new Builder(page, "shop"), new Builder(office, "shop")];
  const names = async (builder = mine) => Object.keys((await builder.draft()).blocks).sort();
  const press = (keys: string) => page.keyboard.press(keys);

  await test.step("opening a flow changes nothing", async () => {
    await mine.open();
    await expect(mine.block("tea")).toContainText("Chá for");
    await expect(mine.button("Publish")).toBeDisabled();
  });

  await test.step("an arrow let go on the bare canvas makes a block, whose mistake is marked on it", async () => {
    await mine.link("ask", "Coffee", { x: 100, y: 150 });
    await page.getByRole("menuitem", { name: "Message" }).click();
    await expect(mine.block("message").getByRole("img", { name: "A text is missing." })).toBeVisible();
    expect((await mine.draft()).blocks.ask?.outputConditions?.[1]).toEqual({
      when: 'input.choice == "c"',
      next: "message",
    });
    await mine.button("Publish").click();
    await expect(mine.button("Publish", mine.dialog)).toBeDisabled();
    await mine.button("Cancel").click();
    await expect(mine.dialog).toBeHidden();
  });

  await test.step("deleting it takes its arrow, and is undone and redone", async () => {
    await mine.select("message");
    await press("Delete");
    expect((await mine.draft()).blocks.ask?.outputConditions).toHaveLength(1);
    await press("Control+z");
    await expect(mine.block("message")).toBeVisible();
    await press("Control+Shift+z");
    await expect(mine.block("message")).toBeHidden();
  });

  await test.step("a search finds a block by its words; copies lead to one another", async () => {
    await page.getByRole("searchbox", { name: "Find a block" }).fill("cha");
    await page.getByRole("option", { name: "tea" }).click();
    await expect(mine.canvas.locator(".selected")).toContainText("Chá");
    await mine.select("ask");
    for (const keys of ["Control+a", "Control+c", "Control+v"]) await press(keys);
    await expect(mine.block("ask-2").getByRole("img", { name: "Nothing leads to this block." })).toBeVisible();
    expect((await mine.draft()).blocks["ask-2"]?.outputConditions?.[0]?.next).toBe("tea-2");
    await mine.button("Arrange the blocks").click();
    await mine.link("tea", "Next", "ask-2");
    await expect(mine.button("0 problems")).toBeVisible();
  });

  await test.step("YAML is the same document, to the last digit, and keeps a comment", async () => {
    const before = await mine.draft();
    await page.getByText("YAML", { exact: true }).click();
    const text = page.getByRole("textbox", { name: "YAML" });
    await expect(text).toContainText("account: 9007199254740993");
    await text.click();
    await press("Control+End");
    await page.keyboard.insertText("nxt: 1");
    await expect(page.getByRole("alert")).toContainText('unknown field "nxt"');
    await expect(mine.button("Publish")).toBeDisabled();
    for (const keys of ["Shift+Home", "Backspace"]) await press(keys);
    await page.keyboard.insertText("# Sells drinks");
    await page.getByRole("radio", { name: "Canvas", disabled: false }).waitFor({ state: "attached" });
    await page.getByText("Canvas", { exact: true }).click();
    expect(await mine.draft()).toEqual({ ...before, note: "Sells drinks" });
    await mine.publish(2);
    expect(await installation.command(["export"])).toContain("account: 9007199254740993");
  });

  await test.step("of two who edit at once, the second is asked", async () => {
    await theirs.open();
    // Until she saves, Bia's page hears nothing of Ana's work.
    await office.route("**/api/v1/flows?*", (route) => route.abort());
    await mine.piece("Wait").click();
    expect(await names()).toContain("wait");
    await theirs.piece("People").click();
    await expect(office.getByRole("alert")).toContainText("Ana Souza changed this flow while you were editing it");
    expect(await names()).not.toContain("people");
    await theirs.button("See what changed").click();
    await expect(theirs.dialog).toContainText("waitAdded");
    await office.keyboard.press("Escape");
    await theirs.button("Replace with mine").click();
    expect(await names(theirs)).toEqual(["ask", "ask-2", "people", "tea", "tea-2"]);
    await expect(page.getByText("Bia Lima changed this flow.")).toBeVisible();
    await expect(mine.block("people")).toBeVisible();
  });

  await test.step("versions are compared and rolled back, and the draft is then known to be behind", async () => {
    await mine.button("Versions").click();
    await mine.button("More about version 1").click();
    await page.getByRole("menuitem", { name: "Roll back" }).click();
    await expect(mine.dialog).toContainText("ask-2Removed");
    await mine.button("Roll back", mine.dialog).click();
    await expect(
      page.getByRole("alert").filter({ hasText: "started from version 2, and version 3 is now live" }),
    ).toBeVisible();
    await mine.button("Discard").click();
    await mine.button("Discard", mine.dialog).click();
    await expect(mine.canvas.locator("[data-block]")).toHaveCount(2);
  });

  await test.step("a long flow is dragged, and crossed by its map", async () => {
    const blocks = [...Array(40).keys()].map((i) => [`b${i}`, { position: { x: 400 * i, y: 0 }, input: {} }]);
    await callAPI(page, "PUT", "/flows/long/draft", {
      definition: { start: "b0", blocks: Object.fromEntries(blocks) },
    });
    const long = new Builder(page, "long");
    await long.open();
    const left = async () => (await long.block("b0").boundingBox())?.x ?? 0;
    const before = await left();
    await page.mouse.move(700, 600);
    await page.mouse.down();
    await page.mouse.move(800, 600, { steps: 2 });
    expect(await left()).toBeCloseTo(before + 100);
    await page.mouse.up();
    await expect(long.canvas.locator("[data-sliding]")).toHaveCount(0);
    expect(await left()).toBeCloseTo(before + 100);
    await long.canvas.locator(".react-flow__panel.right > svg").click({ position: { x: 143, y: 50 } });
    await expect(long.block("b39")).toBeInViewport();
  });

  await test.step("every starter is sound", async () => {
    for (const starter of ["Reception", "Lead capture", "Booking request", "Satisfaction survey"]) {
      const builder = new Builder(page, starter.split(" ")[0] ?? "");
      await builder.create(starter);
      const definition = await builder.draft();
      expect(Object.keys(definition.blocks).length).toBeGreaterThan(3);
      expect(await callAPI(page, "POST", `/flows/${builder.flow}/check`, { definition })).toMatchObject({
        findings: [],
      });
    }
  });
});
