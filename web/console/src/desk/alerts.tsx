import { useEffect } from "react";
import { useLocation, useNavigate } from "react-router";
import { useMe } from "../api";
import { type TicketNews, ticketEvents, useLive, useLiveRefetch } from "../live";
import { chime } from "./chime";
import { readTicket, ticketsKey, useCounts } from "./data/tickets";
import { useWork } from "./data/work";
import { chatPath, ticketPath } from "./paths";
import { useT } from "./texts";
import { gist, nameOf } from "./wording";

const calls = {
  "helpdesk:message": "message",
  "helpdesk:assigned": "assigned",
  "helpdesk:waiting": "waiting",
  "helpdesk:breach": "breach",
} as const;

/** Calls the attendant, by sound, notification and the tab's title. */
export function Alerts() {
  const t = useT();
  const me = useMe();
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const { preferences } = useWork();
  useLiveRefetch(ticketEvents, [...ticketsKey, "counts"]);
  useCountInTitle(useCounts().data?.unread ?? 0);

  const concernsMe = (call: string, { assigneeId }: TicketNews) =>
    call === "waiting" ? me.presence === "online" : assigneeId === me.id;

  useLive(Object.keys(calls) as (keyof typeof calls)[], async (news, event) => {
    const call = calls[event];
    const path = ticketPath(news.ticketId);
    const watching = document.hasFocus() && [path, chatPath(news.chatId)].includes(pathname);
    if (watching || !concernsMe(call, news)) return;
    const ticket = await readTicket(news.ticketId).catch(() => undefined);
    // A ticket that is given out at once is also told of as waiting.
    if (!ticket || (call === "waiting" && ticket.status !== "waiting")) return;
    if (!preferences.get().muted) chime();
    if (document.hasFocus() || !("Notification" in window) || Notification.permission !== "granted") return;
    const title = t(`alert.${call}`, { name: nameOf(ticket.contact) });
    try {
      const notification = new Notification(title, { body: ticket.preview && gist(ticket.preview), tag: ticket.id });
      notification.onclick = () => {
        window.focus();
        notification.close();
        void navigate(path);
      };
    } catch {
      // Android shows only a service worker's notifications.
    }
  });
  return null;
}

/** Puts a count before whatever each page names the tab. */
function useCountInTitle(count: number): void {
  useEffect(() => {
    const show = (prefix: string) => {
      const title = prefix + document.title.replace(/^\(\d+\) /, "");
      if (title !== document.title) document.title = title;
    };
    if (count === 0) return;
    const observer = new MutationObserver(() => show(`(${count}) `));
    observer.observe(document.head, { subtree: true, childList: true, characterData: true });
    show(`(${count}) `);
    return () => {
      observer.disconnect();
      show("");
    };
  }, [count]);
}
