import { createHmac, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { APIRequestContext } from "@playwright/test";
import { test as base } from "./fixtures";
import { Installation } from "./installation";

/** The one WhatsApp number that the simulated Meta knows. */
export const shop = {
  number: "1001",
  account: "2001",
  accessToken: "the-right-token",
  appSecret: "the-app-secret",

  /** Delivers a customer's text to the flowai at `url`, signed as Meta would. */
  async write(request: APIRequestContext, url: string, body: string): Promise<void> {
    const from = "5511988887777";
    const timestamp = String(Math.floor(Date.now() / 1000));
    const value = {
      messaging_product: "whatsapp",
      metadata: { phone_number_id: shop.number },
      contacts: [{ wa_id: from, profile: { name: "Customer" } }],
      messages: [{ id: `wamid.${randomUUID()}`, from, timestamp, type: "text", text: { body } }],
    };
    const entry = [{ id: shop.account, changes: [{ field: "messages", value }] }];
    const data = JSON.stringify({ object: "whatsapp_business_account", entry });
    const signature = createHmac("sha256", shop.appSecret).update(data).digest("hex");
    const headers = { "Content-Type": "application/json", "X-Hub-Signature-256": `sha256=${signature}` };
    await request.post(`${url}/webhooks/whatsapp`, { data, headers, failOnStatusCode: true });
  },
};

const resources = `
- {kind: Flow, name: main, start: hi, blocks: {hi: {actions: [{send: hi}]}}}
- {kind: Channel, name: shop, type: whatsapp, flow: main, phoneNumberId: "${shop.number}", wabaId: "${shop.account}",
   accessToken: ${shop.accessToken}, appSecret: ${shop.appSecret}, verifyToken: unused}
`;

/** Adds the URL of another installation's sandbox: an installation's own takes whatever token its channel has. */
export const test = base.extend<{ meta: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  meta: async ({}, use, info) => {
    const [bot, data] = [info.outputPath("bot"), info.outputPath("data")];
    mkdirSync(bot);
    writeFileSync(join(bot, "shop.yaml"), resources);
    const other = new Installation();
    try {
      await other.open();
      await other.serve("dev", bot, `--data-dir=${data}`);
      await use(readFileSync(join(data, "sandbox.url"), "utf8"));
    } finally {
      await other.close();
    }
  },
});
