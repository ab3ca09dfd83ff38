import type { Locator } from "@playwright/test";

const exact = { exact: true };

/** A part of the builder's right-hand pane, worked by keyboard: a preview that grows would move what a click aims at. */
export class Fields {
  constructor(readonly root: Locator) {}

  readonly field = (label: string) =>
    this.root.getByLabel(label, exact).and(this.root.locator("input, select, textarea"));

  /** A box, or a section. */
  group(name: string): Fields {
    return new Fields(this.root.locator(`:is(fieldset, section, [role=group])[aria-label="${name}"]`).first());
  }

  async press(...names: string[]): Promise<this> {
    for (const name of names) await this.root.getByRole("button", { name, ...exact }).press("Enter");
    return this;
  }

  async menu(button: string, item: string): Promise<this> {
    await this.press(button);
    await this.root.page().locator("[role=menuitem]", { hasText: item }).press("Enter");
    return this;
  }

  async fill(values: Record<string, string>): Promise<this> {
    for (const [label, value] of Object.entries(values)) await this.field(label).fill(value);
    return this;
  }

  /** Types and presses Enter, as for a tag. */
  async enter(label: string, ...words: string[]): Promise<this> {
    for (const word of words) {
      await this.field(label).fill(word);
      await this.field(label).press("Enter");
    }
    return this;
  }

  /** Searches each picker, and takes the first match. */
  async pick(values: Record<string, string>): Promise<this> {
    for (const [label, sought] of Object.entries(values)) {
      await this.field(label).fill(sought);
      await this.root
        .page()
        .locator("[role=option][data-combobox-option]", { hasText: sought })
        .first()
        .dispatchEvent("click");
    }
    return this;
  }

  async choose(values: Record<string, string>): Promise<this> {
    for (const [label, option] of Object.entries(values)) await this.field(label).selectOption({ label: option });
    return this;
  }

  async check(...labels: string[]): Promise<this> {
    for (const label of labels) await this.field(label).press("Space");
    return this;
  }

  /** Adds an action, and gives its fields. */
  async action(kind: string): Promise<Fields> {
    await this.menu("Add an action", kind);
    const all = this.root.locator("> fieldset");
    return new Fields(all.nth((await all.count()) - 1));
  }

  /** Adds a message with one of the less usual parts, and gives its fields. */
  async message(part: string): Promise<Fields> {
    return (await this.action("Send a message")).menu("Other", part);
  }

  /** Fills the first row of a map of values. */
  async row(map: string, name: Record<string, string>, kind: string, value?: string): Promise<this> {
    const row = await this.group(`${map} 1`).fill(name);
    await row.root.page().keyboard.press("Tab");
    await row.choose({ "Kind of Value": kind });
    if (value !== undefined) await row.fill({ Value: value });
    return this;
  }
}
