import { Button, Kbd } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { IconMessages } from "@tabler/icons-react";
import { useState } from "react";
import { Navigate, Route, Routes, useMatch } from "react-router";
import { ticketEvents, useLiveRefetch } from "../live";
import { EmptyState, useTitle } from "../ui";
import { OpenChat, OpenTicket } from "./conversation/Open";
import { ticketsKey } from "./data/tickets";
import css from "./desk.module.css";
import { ShortcutsDialog } from "./dialogs/ShortcutsDialog";
import { Lists } from "./lists/Lists";
import { deskPath } from "./paths";
import { inDialog, isTyping } from "./shortcuts";
import { useT } from "./texts";

/** The lists, and beside them whichever conversation the address names. */
export default function Desk() {
  const t = useT();
  const [helping, setHelping] = useState(false);
  const help = () => setHelping(true);
  useTitle(t("title"));
  // A reply's row, and so a list's preview, is stored a moment after the event that tells of it.
  useLiveRefetch([...ticketEvents, "helpdesk:status"], ticketsKey, 700);
  useWindowEvent("keydown", (event) => event.key === "?" && !isTyping(event) && !inDialog(event) && help());

  const welcome = (
    <div className={css.centered}>
      <EmptyState
        icon={IconMessages}
        title={t("welcome.title")}
        description={t("welcome.text")}
        action={
          <Button
            variant="default"
            onClick={help}
            rightSection={
              <Kbd size="xs" aria-hidden>
                ?
              </Kbd>
            }
          >
            {t("shortcut.title")}
          </Button>
        }
      />
    </div>
  );
  return (
    <div className={css.desk} data-open={!useMatch(deskPath)}>
      <Lists onHelp={help} />
      <div className={css.open}>
        <Routes>
          <Route index element={welcome} />
          <Route path="tickets/:id" element={<OpenTicket />} />
          <Route path="chats/:id" element={<OpenChat />} />
          <Route path="*" element={<Navigate to={deskPath} replace />} />
        </Routes>
      </div>
      {helping && <ShortcutsDialog onClose={() => setHelping(false)} />}
    </div>
  );
}
