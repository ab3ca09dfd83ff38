import { expect, type Locator } from "@playwright/test";
import { test } from "./support/fixtures";

async function askForTheMenu(screen: Locator): Promise<void> {
  await screen.getByRole("textbox").fill("oi");
  await screen.getByRole("textbox").press("Enter");
  const log = screen.getByRole("log");
  await expect(log).toContainText("Aqui é a recepção virtual");
  await log.getByRole("button", { name: "Agendar consulta" }).click();
  await expect(log).toContainText("Para qual dia?");
}

test("flowai dev links to a page on which the demo answers on all three channels", async ({ installation, page }) => {
  const dev = await installation.serve("dev");
  expect(dev.output).toContain(`${dev.url}/dev`);
  await page.goto(`${dev.url}/dev`);
  await expect(page.getByRole("heading", { name: "Phone Simulation" })).toBeVisible();

  await askForTheMenu(page.getByRole("dialog"));
  for (const name of ["WhatsApp", "Instagram"]) {
    await page.getByRole("tab", { name }).click();
    await askForTheMenu(page.getByRole("tabpanel", { name }));
  }

  const reloaded = page.waitForEvent("load");
  await page.getByRole("button", { name: "Start over" }).click();
  await reloaded;
  await expect(page.getByRole("dialog")).toContainText("Escreva para falar com a recepção");
  await askForTheMenu(page.getByRole("dialog"));

  expect(await dev.stop("SIGINT")).toBe(0);
  expect(dev.output).not.toContain("cutting off requests");
});
