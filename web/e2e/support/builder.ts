import { expect, type Locator, type Page } from "@playwright/test";
import type { Definition } from "../../console/src/studio/model/definition";
import { callAPI } from "./people";

/** The builder, open on one flow. */
export class Builder {
  readonly canvas: Locator;
  readonly form: Locator;
  readonly dialog: Locator;

  constructor(
    readonly page: Page,
    readonly flow: string,
  ) {
    this.canvas = page.getByRole("region", { name: "Canvas" });
    this.form = page.getByRole("complementary", { name: "Block" });
    this.dialog = page.getByRole("dialog");
  }

  readonly button = (name: string, within: Locator | Page = this.page) =>
    within.getByRole("button", { name, exact: true });
  readonly block = (name: string) => this.canvas.locator(`[data-block="${name}"]`);
  readonly piece = (name: string) => this.button(name, this.page.getByRole("region", { name: "Palette" }));

  async open(): Promise<void> {
    await this.page.goto(new URL(`/studio/flows/edit/${this.flow}`, this.page.url()).href);
    await expect(this.page.getByRole("heading", { name: this.flow })).toBeVisible();
  }

  async create(starter: string): Promise<void> {
    await this.page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Studio" }).click();
    await this.page.getByRole("link", { name: "New flow" }).click();
    await this.page.getByLabel("Name", { exact: true }).fill(this.flow);
    await this.page.getByRole("radio", { name: starter }).click();
    await this.button("Create").click();
    await expect(this.canvas).toBeVisible();
  }

  async select(name: string): Promise<void> {
    await this.block(name).click({ position: { x: 60, y: 10 } });
  }

  /** Drags an arrow from a port to a block, or that far to the right onto the bare canvas. */
  async link(from: string, port: string, to: string | { x: number; y: number }): Promise<void> {
    const outlet = this.block(from).locator(`[data-port="${port}"] .source`);
    await outlet.hover();
    await this.page.mouse.down();
    const box = await (typeof to === "string" ? this.block(to) : outlet).boundingBox();
    const { x, y } = typeof to === "string" ? { x: 50, y: 10 } : to;
    await this.page.mouse.move((box?.x ?? 0) + x, (box?.y ?? 0) + y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** What the server has, once all is saved. */
  async draft(): Promise<Definition> {
    await expect(this.page.getByRole("status").filter({ hasText: "Draft saved" })).toBeVisible();
    return (await callAPI<{ definition: Definition }>(this.page, "GET", `/flows/${this.flow}/draft`)).definition;
  }

  async publish(version: number, ...channels: string[]): Promise<void> {
    await this.button("Publish").click();
    for (const channel of channels) await this.dialog.getByRole("checkbox", { name: channel }).check();
    await this.button("Publish", this.dialog).click();
    await expect(this.dialog).toBeHidden();
    await expect(this.page.getByText(`Live: version ${version}`)).toBeVisible();
  }
}
