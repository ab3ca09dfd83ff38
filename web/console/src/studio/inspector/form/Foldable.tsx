import { IconChevronRight } from "@tabler/icons-react";
import type { ReactNode } from "react";
import css from "../inspector.module.css";
import { NotesOn } from "./Notes";

interface Props {
  /** For a screen reader. */
  label: string;
  /** What its button shows: a title in <b>, and marks and a summary in <span>. */
  heading: ReactNode;
  tools: ReactNode;
  open: boolean;
  onOpen(open: boolean): void;
  children: ReactNode;
}

/** The item in scope, in one line until it is opened. Closed, it shows all that was found inside it. */
export function Foldable({ label, heading, tools, open, onOpen, children }: Props) {
  return (
    <fieldset className={css.foldable} aria-label={label}>
      <header>
        <button type="button" className="mantine-focus-auto" aria-expanded={open} onClick={() => onOpen(!open)}>
          <IconChevronRight size={14} aria-hidden />
          {heading}
        </button>
        {tools}
      </header>
      <NotesOn />
      {open && children}
    </fieldset>
  );
}
