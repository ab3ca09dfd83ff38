import { arrange, followEnd, h } from "../../shared/dom";
import { summarize } from "../../shared/draw";
import { formatted } from "../../shared/text";
import type { Line } from "../chat/chat";
import { Row, type RowContext } from "./row";
import type { Words } from "./words";

/** Messages of one author this close together share a timestamp. */
const runMs = 5 * 60 * 1000;

/** The scrolling list of messages. */
export class Log {
  readonly element: HTMLElement;
  readonly end: { jump(): void };
  private readonly list = h("div", { class: "rows" });
  private readonly greeting: HTMLElement;
  private readonly earlier: HTMLElement;
  private readonly typing: HTMLElement;
  private rows = new Map<string, Row>();

  constructor(
    private readonly context: RowContext,
    greeting: string,
    loadEarlier: () => Promise<void>,
  ) {
    const { words } = context;
    const text = h("p", { class: "text" }, ...formatted(greeting));
    this.greeting = h("div", { class: "greeting" }, h("div", { class: "bubble" }, text));
    this.earlier = h("button", { class: "earlier", onclick: () => this.keepPlace(loadEarlier) }, words.earlier);
    this.typing = h("div", { class: "typing", role: "img", "aria-label": words.typing }, h("i"), h("i"), h("i"));
    // The widget announces new messages itself: as a live region this would read out all the history that it loads.
    const attributes = { class: "log", role: "log", "aria-live": "off", "aria-label": words.messages, tabindex: "0" };
    this.element = h("div", attributes, this.list);
    this.end = followEnd(this.element, this.list);
  }

  show(lines: Line[], hasEarlier: boolean, isTyping: boolean): void {
    const { words } = this.context;
    const lastAnswer = lines.findLastIndex((line) => line.author === "visitor" && line.pending?.state !== "failed");
    const rows = new Map<string, Row>();
    const elements = [hasEarlier ? this.earlier : this.greeting];
    lines.forEach((line, index) => {
      const [before, after] = [lines[index - 1], lines[index + 1]];
      const day = dayText(line.at, words);
      if (day !== dayText(before?.at ?? Date.now(), words)) elements.push(h("div", { class: "day" }, day));
      const { quote } = line.content;
      const quoted = quote ? lines.find((other) => other.id === quote || other.key === `in:${quote}`) : undefined;
      const row = this.rows.get(line.key) ?? new Row(line.author, this.context);
      row.update(line, {
        startsRun: !inOneRun(before, line),
        endsRun: !inOneRun(line, after),
        isLast: !after,
        answered: index < lastAnswer,
        quoted: quoted && summarize(quoted.content, words),
      });
      rows.set(line.key, row);
      elements.push(row.element);
    });
    this.rows = rows;
    arrange(this.list, isTyping ? [...elements, this.typing] : elements);
  }

  /** Keeps the reader's place while messages are added above it. If they fail to load, the button stays. */
  private async keepPlace(load: () => Promise<void>): Promise<void> {
    const fromEnd = this.element.scrollHeight - this.element.scrollTop;
    await load().catch(() => undefined);
    this.element.scrollTop = this.element.scrollHeight - fromEnd;
    this.element.focus({ preventScroll: true });
  }
}

function inOneRun(first?: Line, second?: Line): boolean {
  return Boolean(first && second && first.author === second.author && second.at - first.at < runMs);
}

function dayText(at: number, words: Words): string {
  const midnight = (time: number) => new Date(time).setHours(0, 0, 0, 0);
  const daysAgo = Math.round((midnight(Date.now()) - midnight(at)) / 86_400_000);
  return (
    [words.today, words.yesterday][daysAgo] ?? new Date(at).toLocaleDateString(words.locale, { dateStyle: "long" })
  );
}
