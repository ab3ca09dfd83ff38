import { expect, type Page } from "@playwright/test";

/** The settings, or another area of sections, as an admin works them. */
export class Settings {
  constructor(
    private readonly page: Page,
    private readonly url: string,
    private readonly area = "Settings",
  ) {}

  readonly field = (label: string) =>
    this.page.getByLabel(label, { exact: true }).and(this.page.locator("input, select, textarea, output"));
  readonly button = (name: string) => this.page.getByRole("button", { name, exact: true });

  async fill(values: Record<string, string>): Promise<void> {
    for (const [label, value] of Object.entries(values)) await this.field(label).fill(value);
  }

  /** Opens a section, and follows one of its links. */
  async open(section: string, link: string): Promise<void> {
    await this.page.getByRole("navigation", { name: this.area }).getByRole("link", { name: section }).click();
    await this.page.getByRole("link", { name: link, exact: true }).click();
  }

  /** Submits a new item, and waits until the list has it. */
  async create(title: string): Promise<void> {
    await this.button("Create").click();
    await expect(this.page.getByRole("link", { name: title, exact: true })).toBeVisible();
  }

  /** What the server has under KIND/NAME: the spec, with its version and the names of its secrets. */
  async stored(resource: string): Promise<object> {
    const answer = await this.page.request.get(`${this.url}/api/v1/resources/${resource}`, { failOnStatusCode: true });
    const { spec, version, secretsSet } = await answer.json();
    return { ...spec, version, secretsSet };
  }
}
