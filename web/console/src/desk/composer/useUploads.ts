import { useState } from "react";
import { problemMessage } from "../../api";
import { newKey } from "../data/outbox";
import { maxUploadBytes, upload, useWork } from "../data/work";
import { useT } from "../texts";

export type Uploads = ReturnType<typeof useUploads>;

/** Uploads files as soon as they are given, and puts each in the ticket's draft, where it survives a reload. */
export function useUploads(ticketId?: string) {
  const t = useT();
  const { drafts } = useWork();
  const [running, setRunning] = useState<{ key: string; name: string }[]>([]);

  async function add(files: File[]): Promise<void> {
    if (!ticketId || files.length === 0) return;
    const jobs = files.map((file) => ({ key: newKey(), name: file.name, file }));
    setRunning((others) => [...others, ...jobs]);
    drafts.change(ticketId, (draft) => ({ mode: draft.note ? draft.mode : "reply", refusal: undefined }));
    // One by one, so that they keep their order.
    for (const { key, name, file } of jobs) {
      const refuse = (reason: string) =>
        drafts.change(ticketId, { refusal: { detail: t("composer.notAttached", { name, reason }) } });
      if (file.size === 0) refuse(t("composer.emptyFile"));
      else if (file.size > maxUploadBytes) refuse(t("composer.largeFile"));
      else {
        await upload(file).then(
          (stored) => drafts.change(ticketId, (draft) => ({ files: [...draft.files, stored] })),
          (error) => refuse(problemMessage(error)),
        );
      }
      setRunning((all) => all.filter((job) => job.key !== key));
    }
  }
  return { running, add };
}
