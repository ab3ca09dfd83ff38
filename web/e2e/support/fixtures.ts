import { type BrowserContext, type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { Installation } from "./installation";

interface Fixtures {
  installation: Installation;
  /** Opens a page in somebody else's browser, with cookies of its own. */
  anotherPage(options?: BrowserContextOptions): Promise<Page>;
}

function noteFaults(context: BrowserContext, faults: string[]): void {
  context.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith("http") && hostname !== "127.0.0.1") faults.push(`asked for ${request.url()}`);
  });
  context.on("weberror", (thrown) => faults.push(`threw ${thrown.error().stack}`));
  context.on("console", (line) => /Content.Security.Policy|Trusted/.test(line.text()) && faults.push(line.text()));
}

/** Gives a test an empty installation, and fails it if a page throws or asks for anything beyond this machine. */
export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  installation: async ({}, use, info) => {
    const installation = new Installation();
    try {
      await installation.open();
      await use(installation);
    } finally {
      if (info.status !== info.expectedStatus) console.log(installation.logs());
      await installation.close();
    }
  },

  context: async ({ context }, use) => {
    const faults: string[] = [];
    noteFaults(context, faults);
    await use(context);
    expect(faults).toEqual([]);
  },

  anotherPage: async ({ browser }, use) => {
    const faults: string[] = [];
    const contexts: BrowserContext[] = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      noteFaults(context, faults);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});
