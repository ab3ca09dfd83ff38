import { createHmac, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Received } from "../../dev/sandbox";
import type { Installation, Running } from "./installation";

/** The channel in clinic/clinic.yaml. */
const number = { id: "1001", wabaId: "2001", token: "the-clinics-token", secret: "the-clinics-secret" };

async function call(url: string, init?: RequestInit): Promise<string> {
  const response = await fetch(url, init);
  const body = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${body}`);
  return body;
}

/** A customer on the simulated WhatsApp of a `flowai dev`. */
export class WhatsAppCustomer {
  private readonly sandbox: string;
  private readonly chat: string;

  constructor(
    installation: Installation,
    private readonly dev: Running,
    readonly name: string,
    readonly phone: string,
  ) {
    this.sandbox = readFileSync(join(installation.folder, "sandbox.url"), "utf8");
    this.chat = `${this.sandbox}/chat/messages?phone=${phone}`;
  }

  /** Gives the message's id. */
  async say(text: string): Promise<string> {
    return JSON.parse(await call(this.chat, { method: "POST", body: JSON.stringify({ name: this.name, text }) })).id;
  }

  async received(): Promise<Received[]> {
    return JSON.parse(await call(this.chat)).items;
  }

  /**
   * Posts a message in Meta's shape straight to the webhook, since the sandbox's own API sends only texts.
   * The sandbox does not hear of it, so for the sandbox it opens no window.
   */
  async send(type: string, content: unknown, { at = Date.now(), ...others }: Record<string, unknown> = {}) {
    const timestamp = String(Math.floor(Number(at) / 1000));
    const message = { id: `wamid.${randomUUID()}`, from: this.phone, timestamp, type, [type]: content, ...others };
    const value = {
      messaging_product: "whatsapp",
      metadata: { phone_number_id: number.id },
      contacts: [{ wa_id: this.phone, profile: { name: this.name } }],
      messages: [message],
    };
    const entry = [{ id: number.wabaId, changes: [{ field: "messages", value }] }];
    const body = JSON.stringify({ object: "whatsapp_business_account", entry });
    const signature = `sha256=${createHmac("sha256", number.secret).update(body).digest("hex")}`;
    const headers = { "Content-Type": "application/json", "X-Hub-Signature-256": signature };
    await call(`${this.dev.url}/webhooks/whatsapp`, { method: "POST", headers, body });
  }

  /** Leaves the file in the sandbox, for flowai to download. */
  async sendFile(kind: string, file: File, details: object = {}): Promise<void> {
    const body = new FormData();
    body.set("messaging_product", "whatsapp");
    body.set("type", file.type);
    body.set("file", file);
    const headers = { Authorization: `Bearer ${number.token}` };
    const { id } = JSON.parse(
      await call(`${this.sandbox}/v23.0/${number.id}/media`, { method: "POST", headers, body }),
    );
    await this.send(kind, {
      id,
      mime_type: file.type,
      filename: kind === "document" ? file.name : undefined,
      ...details,
    });
  }
}
