import { Button, CloseButton, Text, Textarea, UnstyledButton } from "@mantine/core";
import {
  IconAlertCircle,
  IconArrowBackUp,
  IconBolt,
  IconPaperclip,
  IconSend2,
  IconTemplate,
} from "@tabler/icons-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { blankDraft, type Draft } from "../data/drafts";
import { useShelf } from "../data/shelf";
import type { Ticket } from "../data/types";
import { useWork } from "../data/work";
import { useShortcuts } from "../shortcuts";
import { Tool } from "../Tool";
import { TemplateDialog } from "../templates/TemplateDialog";
import { useT } from "../texts";
import { refusalText } from "../wording";
import { Attachments } from "./Attachments";
import { CannedList, useCanned } from "./Canned";
import css from "./composer.module.css";
import { Unsent } from "./NoTicket";
import { SuggestButton, SuggestionStrip, useSuggestion } from "./Suggestion";
import type { Uploads } from "./useUploads";
import { Countdown, useWindow, WindowClosed } from "./Window";

/** There, focus brings a keyboard up over the conversation, and Enter is the only way to a new line. */
const onTouchScreen = () => matchMedia("(pointer: coarse)").matches;

interface Props {
  ticket: Ticket;
  /** False on somebody else's ticket, which takes only notes. */
  workable: boolean;
  uploads: Uploads;
}

export function Composer({ ticket, workable, uploads }: Props) {
  const t = useT();
  const { drafts, outbox } = useWork();
  const draft = useShelf(drafts, (all) => all[ticket.id] ?? blankDraft);
  const change = (part: Partial<Draft>) => drafts.change(ticket.id, part);
  const window = useWindow(ticket);
  const field = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const [templating, setTemplating] = useState(false);

  const { mode, files, quote, refusal } = draft;
  const text = draft[mode];
  const replying = mode === "reply";
  const writable = !replying || (workable && window.open);
  const write = (text: string) => change({ [mode]: text });
  const canned = useCanned(writable ? text : "", ticket.contact.name, write);
  const suggestion = useSuggestion(ticket, () => field.current?.focus());
  const suggestible = replying && writable && suggestion.available;
  const ready = replying ? (!!text.trim() || files.length > 0) && uploads.running.length === 0 : !!text.trim();

  useEffect(() => {
    if (onTouchScreen() || document.activeElement?.closest("[role=dialog]")) return;
    field.current?.focus();
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
  }, [mode, quote?.id, ticket.status]);
  useShortcuts({ note: () => change({ mode: replying ? "note" : "reply" }), suggest: suggestible && suggestion.ask });

  function send(): void {
    if (!ready) return;
    const letter = { ticketId: ticket.id, chatId: ticket.chatId, mode, text: text.trim() };
    // The mode stays: a note's second line must not go to the customer.
    change({ [mode]: "", refusal: undefined, ...(replying && { files: [], quote: undefined }) });
    outbox.post(replying ? { ...letter, file: files[0], quote } : letter);
    if (replying) for (const file of files.slice(1)) outbox.post({ ...letter, text: "", file });
    field.current?.focus();
  }

  function hear(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (canned.hear(event)) event.preventDefault();
    else if (event.key === "Enter" && !event.shiftKey && !onTouchScreen()) {
      event.preventDefault();
      send();
    } else if (event.key === "Escape") {
      if (quote) change({ quote: undefined });
      else field.current?.blur();
    }
  }

  function callCanned(): void {
    write(/(^|\s)$/.test(text) ? `${text}/` : `${text} /`);
    field.current?.focus();
  }

  return (
    <div className={css.dock}>
      {canned.open && <CannedList canned={canned} />}
      <div className={css.card} data-mode={mode}>
        <div className={css.bar}>
          {(["reply", "note"] as const).map((name) => (
            <UnstyledButton
              key={name}
              className={css.mode}
              aria-pressed={mode === name}
              onClick={() => change({ mode: name })}
            >
              {t(`composer.${name}`)}
            </UnstyledButton>
          ))}
          {replying && window.open && window.left !== undefined && <Countdown left={window.left} />}
        </div>
        {refusal && (
          <div className={css.strip} role="alert">
            <IconAlertCircle size={16} />
            <span>{refusalText(refusal)}</span>
            <CloseButton size="sm" aria-label={t("dismiss")} onClick={() => change({ refusal: undefined })} />
          </div>
        )}
        {suggestible && <SuggestionStrip suggestion={suggestion} draft={text} />}
        {replying && writable && quote && (
          <div className={css.strip}>
            <IconArrowBackUp size={16} />
            <Text span size="sm" c="dimmed" truncate>
              {quote.text}
            </Text>
            <CloseButton size="sm" aria-label={t("composer.unquote")} onClick={() => change({ quote: undefined })} />
          </div>
        )}
        {writable && (
          <Textarea
            ref={field}
            variant="unstyled"
            classNames={{ input: css.field }}
            autosize
            minRows={onTouchScreen() ? 1 : 2}
            maxRows={8}
            dir="auto"
            aria-label={t(`composer.${mode}`)}
            aria-controls={canned.open ? canned.id : undefined}
            aria-activedescendant={canned.open ? `${canned.id}-${canned.index}` : undefined}
            placeholder={t(
              !replying ? "composer.noteHint" : ticket.assignee ? "composer.replyHint" : "composer.takeHint",
            )}
            value={text}
            onChange={(event) => write(event.currentTarget.value)}
            onKeyDown={hear}
            onPaste={(event) => {
              // Spreadsheets and word processors put a picture of the text beside the text.
              const { files, types } = event.clipboardData;
              if (!replying || files.length === 0 || types.includes("text/rtf")) return;
              event.preventDefault();
              void uploads.add([...files]);
            }}
          />
        )}
        {!writable && workable && <WindowClosed ticket={ticket} onTemplate={() => setTemplating(true)} />}
        {!writable && !workable && (
          <Text c="dimmed" px="md" pb="sm">
            {t("composer.theirs", { name: ticket.assignee?.name ?? "" })}
          </Text>
        )}
        {!writable && text && <Unsent text={text} />}
        {replying && (
          <Attachments
            files={files}
            running={uploads.running}
            onRemove={(file) => change({ files: files.filter((other) => other !== file) })}
          />
        )}
        {writable && (
          <div className={css.bar}>
            {replying && (
              <Tool icon={IconPaperclip} label={t("composer.attach")} onClick={() => picker.current?.click()} />
            )}
            <Tool icon={IconBolt} label={t("composer.canned")} onClick={callCanned} />
            {replying && ticket.channelType === "whatsapp" && (
              <Tool icon={IconTemplate} label={t("template.title")} onClick={() => setTemplating(true)} />
            )}
            {suggestible && <SuggestButton suggestion={suggestion} />}
            <span className={css.hint}>{text && t("composer.keys")}</span>
            <Button
              h={32}
              px={14}
              fz={13}
              disabled={!ready}
              rightSection={replying && <IconSend2 size={15} />}
              onClick={send}
            >
              {t(replying ? "composer.send" : "composer.addNote")}
            </Button>
          </div>
        )}
      </div>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget: input }) => {
          void uploads.add([...(input.files ?? [])]);
          input.value = "";
          field.current?.focus();
        }}
      />
      {templating && <TemplateDialog ticket={ticket} onClose={() => setTemplating(false)} />}
    </div>
  );
}
