import { test as base, expect } from "@playwright/test";
import { Installation } from "./installation";

/** Gives a test an empty installation, and fails it if a page throws or asks for anything beyond this machine. */
export const test = base.extend<{ installation: Installation }>({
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
    context.on("request", (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith("http") && hostname !== "127.0.0.1") faults.push(`asked for ${request.url()}`);
    });
    context.on("weberror", (thrown) => faults.push(`threw ${thrown.error().stack}`));
    context.on("console", (line) => /Content.Security.Policy|Trusted/.test(line.text()) && faults.push(line.text()));
    await use(context);
    expect(faults).toEqual([]);
  },
});
