export const deskPath = "/desk";
export const ticketPath = (id: string) => `${deskPath}/tickets/${encodeURIComponent(id)}`;

export function chatPath(id: string, messageId?: string): string {
  const query = messageId ? `?${new URLSearchParams({ message: messageId })}` : "";
  return `${deskPath}/chats/${encodeURIComponent(id)}${query}`;
}
