export const deskPath = "/desk";
/** The list of the conversations that agents have. */
export const agentsPath = `${deskPath}?view=ai`;
export const ticketPath = (id: string) => `${deskPath}/tickets/${encodeURIComponent(id)}`;

export function chatPath(id: string, messageId?: string): string {
  const query = messageId ? `?${new URLSearchParams({ message: messageId })}` : "";
  return `${deskPath}/chats/${encodeURIComponent(id)}${query}`;
}

/** An AI ticket's turns, in the debugger. */
export const turnsPath = (ticketId: string) => `/ai/turns?${new URLSearchParams({ ticketId })}`;
