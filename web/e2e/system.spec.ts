import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { shop } from "./support/meta";
import { logIn, person } from "./support/people";

const channel = (name: string, number: string) => `
- {kind: Flow, name: main, start: quiet, blocks: {quiet: {input: {}, next: quiet}}}
- {kind: Channel, name: ${name}, type: whatsapp, flow: main, phoneNumberId: "${number}", wabaId: "${shop.account}",
   accessToken: ${shop.accessToken}, appSecret: ${shop.appSecret}, verifyToken: unused}
`;

test.use({ reducedMotion: "reduce" });

test("an admin replays dead letters, and finds on the map the role that they wait for", async ({
  installation,
  page,
  request,
}) => {
  const admin = person("Marta Dias", "admin");
  await installation.apply(channel("other", "9009"));
  await installation.addUser(admin);
  const flowai = await installation.serve("run", "--roles=meta-api,orchestrator,core");
  const markup = "<img src=x onerror=alert(1)>";
  for (const text of ["one", "two", markup]) await shop.write(request, flowai.url, text);

  await logIn(page, flowai.url, admin);
  await page.getByRole("link", { name: "System" }).click();
  await page.getByRole("link", { name: "Read them" }).click();
  const letters = page.getByRole("list", { name: "Dead letters" }).getByRole("listitem");
  const confirm = async (name: string) => {
    await page.getByRole("main").getByRole("button", { name }).click();
    await page.getByRole("dialog").getByRole("button", { name }).click();
  };
  await expect(letters).toHaveText([/not configured/, /not configured/, /not configured/]);
  await letters.first().getByRole("link").click();
  await expect(page.getByRole("region", { name: "Payload" })).toContainText(markup);
  await confirm("Discard");
  await expect(letters).toHaveCount(2);

  await installation.apply(channel("shop", shop.number));
  await letters.last().getByRole("checkbox").check();
  await confirm("Replay 1");
  await expect(letters).toHaveCount(1);
  await confirm("Replay all");
  await expect(page.getByText("No dead letters")).toBeVisible();

  await page.getByRole("link", { name: "Live map" }).click();
  const troubles = page.getByRole("list", { name: "Needs attention" });
  await expect(troubles).toContainText(/Nobody runs the role engine.*1 entry waits in flow\/engine/);
  const engine = page.getByRole("region", { name: "engine" });
  await expect(engine).toContainText("Lag 1");
  await expect(engine.getByRole("img", { name: "Not running" })).toBeVisible();

  await installation.serve("run", "--roles=engine");
  await expect(engine.getByRole("img", { name: "1 replica" })).toBeVisible();
  await expect(page.getByText("Keeping up")).toBeVisible();
  await page.getByRole("radiogroup", { name: "View" }).getByText("Table").click();
  await page.getByRole("button", { name: "flow engine" }).click();
  await expect(page.getByRole("dialog", { name: "flow/engine" })).toContainText(/Finished so far2/);
});
