import { useQueries } from "@tanstack/react-query";
import { templatesQuery, useWhatsAppChannels } from "../../../desk/data/catalog";

export const templateKey = ({ name, language }: { name: string; language: string }) => `${name} (${language})`;

/** Those of all WhatsApp channels, by name and language. */
export function useApprovedTemplates() {
  const channels = useWhatsAppChannels().data ?? [];
  const approved = useQueries({ queries: channels.map(templatesQuery) })
    .flatMap(({ data = [] }) => data)
    .filter(({ status }) => status === "APPROVED");
  return new Map(approved.map((template) => [templateKey(template), template]));
}
