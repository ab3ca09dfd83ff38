import { ActionIcon, Popover, Textarea } from "@mantine/core";
import { IconBraces } from "@tabler/icons-react";
import { type KeyboardEvent, useId, useLayoutEffect, useRef, useState } from "react";
import type { Look } from "../form/Field";
import css from "../inspector.module.css";
import { useT } from "../texts";
import { complete, type Sort, typedName } from "./caret";
import { type Completion, matching, useCompletions } from "./completions";

interface Props extends Look {
  sort: Sort;
  value: string;
  onChange(value: string): void;
  onFocus?(): void;
  onBlur?(): void;
  /** With more than one, Enter starts a line. */
  rows?: number;
  /** A name that only this expression has, such as item. */
  local?: Completion;
}

export function Suggestion({ code, hint }: Completion) {
  return (
    <span className={css.suggestion}>
      <code>{code}</code>
      <small>{hint}</small>
    </span>
  );
}

const scrollTo = (option: HTMLElement | null) => void option?.scrollIntoView({ block: "nearest" });

/** A text or an expression, which completes names as they are typed, on Ctrl+Space and by its button. */
export function CodeInput({ sort, value, onChange, onBlur, rows = 1, local, ...look }: Props) {
  const t = useT();
  const id = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const nextCaret = useRef<number>(undefined);
  const all = useCompletions();
  const [asked, setAsked] = useState<{ typed: string; active: number }>();
  const offered = asked ? matching(local ? [local, ...all] : all, asked.typed) : [];
  const open = offered.length > 0;

  useLayoutEffect(() => {
    if (nextCaret.current !== undefined) input.current?.setSelectionRange(nextCaret.current, nextCaret.current);
    nextCaret.current = undefined;
  });

  const caret = () => input.current?.selectionStart ?? value.length;
  const close = () => setAsked(undefined);
  function ask() {
    if (document.activeElement !== input.current) input.current?.focus();
    setAsked({ typed: typedName(sort, value, caret()) ?? "", active: 0 });
  }
  function accept({ code }: Completion) {
    const done = complete(sort, value, caret(), code);
    nextCaret.current = done.caret;
    onChange(done.text);
    close();
  }
  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    const active = asked && offered[asked.active];
    if (event.nativeEvent.isComposing) return;
    if (event.ctrlKey && event.code === "Space") ask();
    else if (active && step !== undefined) setAsked({ ...asked, active: (asked.active + step) % offered.length });
    else if (active && event.key === "Enter") accept(active);
    else if (active && event.key === "Escape") close();
    else if (event.key !== "Enter" || rows > 1 || event.shiftKey) {
      if (/^(Arrow|Home|End)/.test(event.key)) close();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <Popover
      opened={open}
      position="bottom-start"
      width={320}
      offset={4}
      withRoles={false}
      transitionProps={{ duration: 0 }}
    >
      <Textarea
        {...look}
        ref={input}
        autosize
        minRows={rows}
        maxRows={14}
        spellCheck={sort === "text"}
        classNames={{ input: sort === "expression" ? css.code : undefined, section: css.corner }}
        aria-autocomplete="list"
        aria-controls={open ? id : undefined}
        aria-activedescendant={open ? `${id}-${asked?.active}` : undefined}
        value={value}
        onChange={({ target }) => {
          const typed = typedName(sort, target.value, target.selectionStart);
          setAsked(typed === undefined ? undefined : { typed, active: 0 });
          onChange(target.value);
        }}
        onKeyDown={onKeyDown}
        onClick={close}
        onBlur={() => {
          close();
          onBlur?.();
        }}
        inputContainer={(field) => (
          <Popover.Target>
            <div>{field}</div>
          </Popover.Target>
        )}
        rightSectionPointerEvents="all"
        rightSection={
          // The keyboard has Ctrl+Space, and would otherwise stop twice at every field.
          <ActionIcon
            size="sm"
            tabIndex={-1}
            aria-label={t("completion.insert")}
            title={t("completion.insertHint")}
            onMouseDown={(event) => event.preventDefault()}
            onClick={open ? close : ask}
          >
            <IconBraces size={14} aria-hidden />
          </ActionIcon>
        }
      />
      <Popover.Dropdown p={0} onMouseDown={(event) => event.preventDefault()}>
        <div id={id} role="listbox" aria-label={t("completion.list")} className={css.suggestions}>
          {offered.map((completion, i) => (
            <button
              key={completion.code}
              ref={i === asked?.active ? scrollTo : undefined}
              id={`${id}-${i}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={i === asked?.active}
              onClick={() => accept(completion)}
            >
              <Suggestion {...completion} />
            </button>
          ))}
        </div>
      </Popover.Dropdown>
    </Popover>
  );
}
