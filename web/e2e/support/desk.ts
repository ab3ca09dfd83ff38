import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { person } from "./people";

/** A business with two queues. Ana is in the first, and Bruno in the second. */
export const clinic = join(import.meta.dirname, "clinic");
export const ana = person("Ana Souza");
export const bruno = person("Bruno Lima");
export const admin = person("Olga Reis", "admin");

/** The desk on one page, in English, as an attendant finds it. */
export class Desk {
  readonly lists: Locator;
  readonly conversation: Locator;
  readonly log: Locator;
  readonly field: Locator;
  readonly contact: Locator;
  readonly dialog: Locator;

  constructor(readonly page: Page) {
    this.lists = page.getByRole("region", { name: "Tickets" });
    this.conversation = page.getByRole("region", { name: "Conversation" });
    this.log = this.conversation.getByRole("log");
    this.field = this.conversation.getByRole("textbox");
    this.contact = page.getByRole("complementary", { name: "Contact" });
    this.dialog = page.getByRole("dialog");
  }

  row(text: string): Locator {
    return this.lists.getByRole("link").filter({ hasText: text });
  }

  bubble(text: string): Locator {
    return this.log.getByRole("article").filter({ hasText: text });
  }

  async goOnline(): Promise<void> {
    await this.page.getByRole("button", { name: "Your status" }).click();
    await this.page.getByRole("menuitem", { name: "Online" }).click();
    await expect(this.page.getByRole("button", { name: "Your status: Online" })).toBeVisible();
  }

  async open(name: string): Promise<void> {
    await this.row(name).click();
    await expect(this.conversation.getByRole("heading")).toContainText(name);
  }

  async say(text: string): Promise<void> {
    await this.field.fill(text);
    await this.field.press("Enter");
  }

  /** Picks an option of a select in the open dialog. */
  async choose(label: string, option: string): Promise<void> {
    await this.dialog.getByRole("combobox", { name: label }).click();
    await this.page.getByRole("option", { name: option }).click();
  }

  /** Gives the composer a file, as the system does on a drop or a paste. */
  async give(how: "drop" | "paste", name: string, type: string, content: Buffer): Promise<void> {
    await this.field.evaluate(
      (field, { how, name, type, bytes }) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], name, { type }));
        const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        field.dispatchEvent(how === "drop" ? new DragEvent(how, init) : new ClipboardEvent(how, init));
      },
      { how, name, type, bytes: [...content] },
    );
  }
}
