import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { listen } from "./support/net";
import { logIn, person } from "./support/people";

test.use({ reducedMotion: "reduce" });

test("a banner comes and goes with its trouble, and leads to a test of the webhook", async ({
  installation,
  page,
  anotherPage,
}) => {
  const posted: string[] = [];
  const room = createServer(async (request, answer) => {
    posted.push(JSON.parse(await text(request)).text);
    answer.end();
  }).unref();
  installation.env.FLOWAI_ALERT_WEBHOOK_URL = `http://127.0.0.1:${await listen(room)}/hook`;
  installation.env.FLOWAI_ALERT_INTERVAL = "100ms";
  const admin = person("Marta Dias", "admin");
  const supervisor = person("Rui Lima", "supervisor");
  await Promise.all([installation.addUser(admin), installation.addUser(supervisor)]);
  const [server, engine] = await Promise.all([
    installation.serve("run", "--roles=core,orchestrator"),
    installation.serve("run", "--roles=engine"),
  ]);
  await page.clock.install();
  await logIn(page, server.url, admin);
  const banner = page.getByRole("status", { name: "Alerts" });
  // The console asks every 10 s.
  const untilBanners = (count: number) =>
    expect.poll(async () => page.clock.fastForward(10_000).then(() => banner.count())).toBe(count);
  await untilBanners(0);

  await engine.stop();
  await untilBanners(1);
  await expect(banner).toContainText("No process runs the role engine. Its work is not being done.");

  const theirs = await anotherPage();
  await logIn(theirs, server.url, supervisor);
  await theirs.evaluate(() => localStorage.setItem("flowai:language", "pt"));
  await theirs.reload();
  const theirBanner = theirs.getByRole("status", { name: "Alertas" });
  await expect(theirBanner).toContainText("Nenhum processo executa o papel engine.");
  await expect(theirBanner.getByRole("link")).toHaveCount(0);

  await banner.getByRole("link", { name: "Open the map" }).click();
  await expect(page).toHaveURL(/\/system\/map$/);
  await page.getByRole("link", { name: "Alerts" }).click();
  await page.getByRole("button", { name: "Send a test alert" }).click();
  await expect(page.getByRole("listitem").filter({ hasText: "FLOWAI_ALERT_WEBHOOK_URL" })).toContainText("Test sent");
  expect(posted.join()).toContain("ALERT test");

  await installation.serve("run", "--roles=engine");
  await untilBanners(0);
  await expect(page.getByRole("region", { name: "Resolved lately" })).toContainText("role engine");
});
