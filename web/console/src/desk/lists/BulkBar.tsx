import { Button, Checkbox } from "@mantine/core";
import { useState } from "react";
import type { Ticket } from "../data/types";
import { CloseDialog } from "../dialogs/CloseDialog";
import { TransferDialog } from "../dialogs/TransferDialog";
import { useT } from "../texts";
import css from "./lists.module.css";

/** As many as the API changes at once. */
const most = 200;

interface Props {
  tickets: Ticket[];
  selection: string[];
  onChange(selection?: string[]): void;
}

export function BulkBar({ tickets, selection, onChange }: Props) {
  const t = useT();
  const [dialog, setDialog] = useState<{ kind: "transfer" | "close"; tickets: Ticket[] }>();
  const chosen = tickets.filter(({ id }) => selection.includes(id)).slice(0, most);
  const all = chosen.length > 0 && chosen.length === Math.min(tickets.length, most);
  const changing = dialog && {
    tickets: dialog.tickets,
    onClose: () => setDialog(undefined),
    onDone(done: string[]) {
      const refused = dialog.tickets.map(({ id }) => id).filter((id) => !done.includes(id));
      onChange(refused.length > 0 ? refused : undefined);
    },
  };
  return (
    <div className={css.bulk}>
      <Checkbox
        size="xs"
        aria-label={t("list.selectAll")}
        checked={all}
        indeterminate={chosen.length > 0 && !all}
        onChange={() => onChange(all ? [] : tickets.slice(0, most).map(({ id }) => id))}
      />
      <span className={css.meta}>{t("list.selected", { count: chosen.length })}</span>
      {(["transfer", "close"] as const).map((kind) => (
        <Button
          key={kind}
          size="xs"
          variant="default"
          disabled={chosen.length === 0}
          onClick={() => setDialog({ kind, tickets: chosen })}
        >
          {t(`action.${kind}`)}
        </Button>
      ))}
      {changing && (dialog.kind === "close" ? <CloseDialog {...changing} /> : <TransferDialog {...changing} />)}
    </div>
  );
}
