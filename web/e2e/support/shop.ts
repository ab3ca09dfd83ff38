import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { Balancer } from "./balancer";
import { test as base } from "./fixtures";
import { Site } from "./site";

/** The widget on one page, as a visitor finds it. */
export class Visit {
  readonly launcher: Locator;
  readonly panel: Locator;
  readonly field: Locator;
  readonly log: Locator;

  constructor(readonly page: Page) {
    this.launcher = page.locator(".launcher");
    this.panel = page.getByRole("dialog");
    this.field = this.panel.locator("textarea");
    this.log = this.panel.getByRole("log");
  }

  async open(): Promise<this> {
    await this.launcher.click();
    return this;
  }

  async say(...texts: string[]): Promise<void> {
    for (const text of texts) {
      await this.field.fill(text);
      await this.field.press("Enter");
    }
  }

  /** These, in this order, are all that the visitor has said, and each was answered once. */
  async expectCounted(...texts: string[]): Promise<void> {
    await expect(this.log.locator(".bot .text")).toHaveText(texts.map((text, index) => `#${index + 1} ${text}`));
    await expect(this.log.locator(".visitor .text")).toHaveText(texts);
    await expect(this.log.locator(".row:not([data-state=sent])")).toHaveCount(0);
  }
}

interface Shop {
  site: Site;
  balancer: Balancer;
  /** Loads the site in a page, with data attributes for the widget. */
  visit(page: Page, data?: Record<string, string>): Promise<Visit>;
}

/** Adds a site on an origin of its own, whose widget talks to two gateway processes behind a balancer. */
export const test = base.extend<{ shop: Shop }>({
  shop: async ({ installation }, use) => {
    const site = new Site();
    const balancer = new Balancer([]);
    await Promise.all([site.open(), balancer.open()]);
    site.gatewayURL = balancer.url;
    try {
      await installation.apply(
        readFileSync(join(import.meta.dirname, "shop.yaml"), "utf8").replaceAll("SITE", site.url),
      );
      const roles = ["orchestrator,engine,core", "webchat-gateway", "webchat-gateway"];
      const [, ...gateways] = await Promise.all(roles.map((names) => installation.serve("run", `--roles=${names}`)));
      balancer.gateways.push(...gateways);
      const visit = async (page: Page, data = {}) => {
        await page.goto(`${site.url}/?${new URLSearchParams(data)}`);
        return new Visit(page);
      };
      await use({ site, balancer, visit });
    } finally {
      site.close();
      balancer.close();
    }
  },
});
