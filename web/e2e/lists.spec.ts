import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { png } from "./support/samples";

test.use({ reducedMotion: "reduce" });

test("a template is written, checked and approved, and a spreadsheet becomes contacts", async ({
  installation,
  page,
}) => {
  const dev = await installation.serve("dev");
  await dev.until(() => dev.output.includes("Data "));
  await page.goto(/Desk +(\S+)/.exec(dev.output)?.[1] ?? "");
  await page.waitForURL(/desk/);
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const field = (name: string) => page.getByRole("textbox", { name, exact: true });
  const row = (name: string) => page.getByRole("listitem").filter({ hasText: name });

  await test.step("the editor marks what Meta would refuse, and shows the message", async () => {
    await page.goto(`${dev.url}/templates`);
    await expect(row("convite_checkup")).toContainText("Approved");
    await page.getByRole("link", { name: "New template" }).click();
    await field("Name").fill("Promoção de verão");
    await page.getByRole("combobox", { name: "Header" }).click();
    await page.getByRole("option", { name: "Image" }).click();
    await field("Body").fill("Olá, ");
    await button("Add a variable").click();
    await expect(page.getByText("The text cannot begin or end with a variable.")).toBeVisible();
    await page.keyboard.type("! Chegou o *verão*.");
    await button("Add a button").click();
    await page.getByRole("menuitem", { name: "Quick reply" }).click();
    await field("Quick reply").fill("Quero");
    await button("Submit for review").click();
    await expect(page.getByText("Meta needs an example file.")).toBeVisible();
    await page.locator("input[type=file]").setInputFiles({ name: "a.png", mimeType: "image/png", buffer: png });
    await field("Example of {{1}}").fill("Ana");
    const phone = page.getByRole("region", { name: "Preview" });
    await expect(phone).toContainText("Olá, Ana! Chegou o verão.Quero");
    await expect(phone.locator("img")).toBeVisible();
    await button("Submit for review").click();
    await expect(row("promocao_de_verao")).toContainText("Approved");
    await button("promocao_de_verao").click();
    await button("Delete").click();
    await page
      .getByRole("dialog", { name: "Delete promocao_de_verao?" })
      .getByRole("button", { name: "Delete" })
      .click();
    await expect(row("promocao_de_verao")).toBeHidden();
  });

  await test.step("a list is previewed, imported and exported", async () => {
    await page.goto(`${dev.url}/contacts`);
    await button("Import").click();
    const dialog = page.getByRole("dialog", { name: "Import contacts" });
    const list =
      "Clientes\nNome;Celular;Cidade\nJoão;(11) 98888-0001;São Paulo\nInês;31 8888-0002;Sabará\nJo;5511988880001;\nDuda;5,51199E+12;\n";
    await dialog
      .locator("input[type=file]")
      .setInputFiles({ name: "clientes.csv", mimeType: "text/csv", buffer: Buffer.from(list, "latin1") });
    await expect(dialog.getByRole("row", { name: "Inês" })).toContainText("+5531988880002");
    await dialog.getByRole("tab", { name: "Left out (2)" }).click();
    await expect(dialog.getByRole("row", { name: "5,51199E+12" })).toContainText("last digits are lost");
    const saved = async (name: string) => {
      const [download] = await Promise.all([page.waitForEvent("download"), page.getByText(name).click()]);
      return readFileSync(await download.path(), "utf8");
    };
    expect(await saved("Download these rows")).toContain("5,the same phone as line 3,Jo,");
    await dialog.getByRole("checkbox").check();
    await field("Where they agreed").fill("Ficha");
    await button("Import 2 rows").click();
    await expect(dialog).toContainText("New: 2. Already known: 0.");
    await button("Done").click();
    await expect(page.getByText("Inês")).toBeVisible();
    await button("Export").click();
    expect(await saved("Download CSV")).toContain("João,'+5511988880001,,Ficha,");
  });
});
