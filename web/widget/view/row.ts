import type { Button } from "../../shared/content";
import { type Child, fill, h } from "../../shared/dom";
import { drawContent } from "../../shared/draw";
import type { Line } from "../chat/chat";
import { fileGone, type Pending } from "../chat/outbox";
import type { Words } from "./words";

export interface RowContext {
  words: Words;
  title: string;
  base: string;
  choose(button: Button): void;
  retry(message: Pending): void;
  discard(message: Pending): void;
}

/** Where a message stands among the others. */
export interface Standing {
  startsRun: boolean;
  endsRun: boolean;
  isLast: boolean;
  /** The visitor has written since, so its options are no longer on offer. */
  answered: boolean;
  quoted?: string;
}

/** One message. It redraws only the part that changed, so that a video plays on and focus stays. */
export class Row {
  readonly element: HTMLElement;
  private content: HTMLElement = h("div");
  private readonly note = h("div", { class: "note" });
  private drawnContent = "";
  private drawnNote = "";

  constructor(
    author: Line["author"],
    private readonly context: RowContext,
  ) {
    const { words, title } = context;
    const name = { visitor: words.you, human: words.attendant, agent: words.agent, bot: title }[author];
    const byline = h("div", { class: author === "human" || author === "agent" ? "byline" : "unseen" }, name);
    this.element = h("div", { class: `row ${author}` }, byline, this.content, this.note);
  }

  update(line: Line, { startsRun, endsRun, isLast, answered, quoted }: Standing): void {
    const { words, base, choose } = this.context;
    const { content, pending, author } = line;
    // A signed link may differ each time it is given, for the same file.
    const shape = JSON.stringify([content.media?.kind, Boolean(content.media?.url), content.text, quoted]);
    if (shape !== this.drawnContent) {
      const drawn = drawContent(content, { labels: words, base, choose, quoted, verbatim: author === "visitor" });
      this.content.replaceWith(drawn);
      this.content = drawn;
      this.drawnContent = shape;
    }
    for (const choice of this.content.querySelectorAll<HTMLButtonElement>(".choice")) choice.disabled = answered;
    this.element.classList.toggle("starts", startsRun);
    this.element.dataset.state = pending?.state ?? "sent";

    const time = endsRun ? new Date(line.at).toLocaleTimeString(words.locale, { timeStyle: "short" }) : "";
    const note = pending ? this.describe(pending) : isLast && author === "visitor" ? `${time} · ${words.sent}` : time;
    if (note === this.drawnNote) return;
    this.drawnNote = note;
    if (pending?.state === "failed") fill(this.note, h("span", { role: "alert" }, note), ...this.remedies(pending));
    else fill(this.note, note);
  }

  private describe({ failure }: Pending): string {
    const { words } = this.context;
    if (!failure) return words.sending;
    const translated = { 413: words.refusedSize, 415: words.refusedType }[failure.status];
    // The gateway's own reason is the more exact, but it is in English.
    const reason = (words.locale !== "en" && translated) || failure.detail || translated || `HTTP ${failure.status}`;
    return `${words.failed}: ${failure.status === fileGone ? words.fileGone : reason}`;
  }

  private remedies(message: Pending): Child[] {
    const { words, retry, discard } = this.context;
    return [
      message.failure?.status !== fileGone && h("button", { onclick: () => retry(message) }, words.retry),
      h("button", { onclick: () => discard(message) }, words.discard),
    ];
  }
}
