import { Text, UnstyledButton } from "@mantine/core";
import { type KeyboardEvent, useId, useState } from "react";
import { useMe } from "../../api";
import { useCannedReplies } from "../data/catalog";
import { useT } from "../texts";
import { fold } from "../wording";
import css from "./composer.module.css";

const call = /(?<=^|\s)\/(\S*)$/;

/** Offers canned replies while the text ends in a slash and a word, and puts the chosen one in its place. */
export function useCanned(text: string, customer: string, onText: (text: string) => void) {
  const id = useId();
  const me = useMe();
  const replies = useCannedReplies().data ?? [];
  const [cursor, setCursor] = useState({ text, index: 0 });
  const [dismissed, setDismissed] = useState<string>();
  const typed = dismissed === text ? null : call.exec(text);
  const sought = fold(typed?.[1] ?? "");
  const byName = (reply: { name: string }) => Number(fold(reply.name).startsWith(sought));
  const options = (typed ? replies : [])
    .filter((reply) => fold(`${reply.name} ${reply.text}`).includes(sought))
    .sort((a, b) => byName(b) - byName(a))
    .map((reply) => ({ name: reply.name, text: personal(reply.text, customer, me.name) }));
  const index = cursor.text === text ? cursor.index : 0;
  const pick = (reply: { text: string }) => onText(text.slice(0, typed?.index) + reply.text);
  const open = options.length > 0 || (!!typed && !sought);

  /** Reports whether the key was the list's. */
  function hear({ key, shiftKey }: KeyboardEvent): boolean {
    const chosen = options[index];
    if (!open || shiftKey) return false;
    if (key === "Escape") setDismissed(text);
    else if (!chosen) return false;
    else if (key === "ArrowDown") setCursor({ text, index: (index + 1) % options.length });
    else if (key === "ArrowUp") setCursor({ text, index: (index + options.length - 1) % options.length });
    else if (key === "Enter" || key === "Tab") pick(chosen);
    else return false;
    return true;
  }
  return { id, open, options, index, pick, hear };
}

function personal(text: string, customer: string, attendant: string): string {
  const first = (name: string) => name.trim().split(/\s+/)[0] ?? "";
  // In one pass, so that braces in a name stay as they are. "Hi, {name}!" is "Hi!" to somebody with no name.
  return text.replace(/(,? ?)\{(name|attendant)\}/g, (_, before: string, which: string) => {
    const name = first(which === "name" ? customer : attendant);
    return name && before + name;
  });
}

export function CannedList({ canned: { id, options, index, pick } }: { canned: ReturnType<typeof useCanned> }) {
  const t = useT();
  return (
    <div id={id} className={css.canned} role="listbox" aria-label={t("composer.canned")}>
      {options.map((reply, at) => (
        <UnstyledButton
          key={reply.name}
          id={`${id}-${at}`}
          ref={(element) => void (at === index && element?.scrollIntoView({ block: "nearest" }))}
          role="option"
          aria-selected={at === index}
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => pick(reply)}
        >
          <Text size="sm" fw={560}>
            /{reply.name}
          </Text>
          <Text size="xs" c="dimmed" truncate>
            {reply.text}
          </Text>
        </UnstyledButton>
      ))}
      {options.length === 0 && (
        <Text size="sm" c="dimmed" p="xs">
          {t("composer.noCanned")}
        </Text>
      )}
    </div>
  );
}
