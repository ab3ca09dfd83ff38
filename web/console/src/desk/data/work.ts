import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { api, isProblem, ok, useMe } from "../../api";
import { type Attachment, Drafts } from "./drafts";
import { chatKey } from "./history";
import { type Carrier, Outbox } from "./outbox";
import { Shelf } from "./shelf";
import { ticketsKey } from "./tickets";

/** What a user has at the desk that the server does not keep. */
export interface Work {
  drafts: Drafts;
  outbox: Outbox;
  preferences: Shelf<{ muted?: boolean; hideContact?: boolean }>;
}

// A reply must go on being sent when its conversation, or the desk, is no longer on the screen.
const byUser = new Map<string, Work>();

export function useWork(): Work {
  const { id } = useMe();
  const client = useQueryClient();
  let work = byUser.get(id);
  if (!work) {
    const drafts = new Drafts(id);
    const preferences = new Shelf(`flowai.desk.${id}.preferences`, {});
    work = { drafts, outbox: new Outbox(id, drafts, carrier(client)), preferences };
    byUser.set(id, work);
  }
  return work;
}

const sendTimeoutMs = 20_000;

function carrier(client: QueryClient): Carrier {
  return async ({ key, ticketId, chatId, mode, text, file, quote, template }) => {
    const request = {
      params: { path: { id: ticketId }, header: { "Idempotency-Key": key } },
      signal: AbortSignal.timeout(sendTimeoutMs),
    };
    try {
      if (mode === "reply") {
        const body = { text, template, fileId: file?.fileId, quoteId: quote?.id };
        return await ok(api.POST("/tickets/{id}/messages", { ...request, body }));
      }
      await ok(api.POST("/tickets/{id}/notes", { ...request, body: { text } }));
      await client.invalidateQueries({ queryKey: [...chatKey(chatId), "events"] });
      return {};
    } catch (error) {
      if (!isProblem(error) || error.status < 400 || error.status >= 500 || error.status === 429) throw error;
      const { status, detail, errors } = error;
      // Its length is all that the schema asks of a text.
      const reason = errors.some(({ location }) => location === "body.text") ? `long-${mode}` : error.reason;
      // It may be that the ticket has closed, or the window has.
      void client.invalidateQueries({ queryKey: ticketsKey });
      return { refusal: { status, type: reason && `urn:flowai:${reason}`, detail } };
    }
  };
}

export const maxUploadBytes = 100 << 20;

export async function upload(file: File): Promise<Attachment> {
  const stored = await ok(
    api.POST("/files", {
      params: { query: { name: file.name } },
      headers: { "Content-Type": file.type || "application/octet-stream" },
      body: "",
      bodySerializer: () => file,
    }),
  );
  return { fileId: stored.id, name: file.name, size: stored.size, mimeType: stored.mimeType };
}
