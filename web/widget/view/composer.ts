import { fill, h } from "../../shared/dom";
import { type IconName, icon } from "../../shared/icons";
import type { Config, Draft } from "../chat/protocol";
import type { Words } from "./words";

interface Listener {
  send(draft: Draft): void;
  sendFile(file: File): Promise<void>;
}

/** Where the visitor writes. It refuses at once what it knows that the gateway would. */
export class Composer {
  readonly element: HTMLElement;
  readonly field: HTMLTextAreaElement;
  private readonly problem = h("div", { class: "problem", role: "alert" });
  private readonly menu = h("div", { class: "menu", hidden: true });
  private readonly attach: HTMLButtonElement;
  private readonly submit: HTMLButtonElement;

  constructor(
    private readonly words: Words,
    private readonly limits: Config["limits"],
    private readonly listener: Listener,
  ) {
    this.field = h("textarea", {
      rows: "1",
      dir: "auto",
      enterkeyhint: "send",
      placeholder: words.placeholder,
      "aria-label": words.message,
      oninput: () => this.fit(),
      onkeydown: (event: KeyboardEvent) => {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
        event.preventDefault();
        this.sendText();
      },
      onpaste: (event: ClipboardEvent) => {
        // A spreadsheet's cells come as text and as a picture of them.
        if (!event.clipboardData?.getData("text/plain")) void this.sendFiles(event.clipboardData?.files);
      },
    });
    const picker = h("input", { type: "file", multiple: true, hidden: true });
    picker.addEventListener("change", () => {
      void this.sendFiles(picker.files);
      picker.value = "";
    });
    fill(
      this.menu,
      this.menuItem("file", words.attachFile, () => picker.click()),
      this.menuItem("pin", words.attachLocation, () => this.sendLocation()),
    );
    const toggle = () => this.showMenu(Boolean(this.menu.hidden));
    const attach = { class: "round", "aria-label": words.attach, "aria-expanded": "false", onclick: toggle };
    this.attach = h("button", attach, icon("plus"));
    const submit = { class: "round send", "aria-label": words.send, disabled: true, onclick: () => this.sendText() };
    this.submit = h("button", submit, icon("send"));
    const bar = h("div", { class: "bar" }, this.attach, this.menu, this.field, this.submit);
    this.field.addEventListener("focus", () => this.showMenu(false));
    this.element = h("div", { class: "composer" }, this.problem, bar, picker);
  }

  /** Reports whether the menu was open. */
  closeMenu(): boolean {
    if (this.menu.hidden) return false;
    this.showMenu(false);
    this.attach.focus();
    return true;
  }

  clear(): void {
    this.field.value = "";
    this.fit();
  }

  async sendFiles(files?: FileList | null): Promise<void> {
    const { words, limits } = this;
    for (const file of [...(files ?? [])]) {
      if (file.size > limits.uploadBytes) this.explain(words.tooLarge(file.name, sizeText(limits.uploadBytes, words)));
      else if (file.size === 0) this.explain(words.empty(file.name));
      else await this.listener.sendFile(file);
    }
  }

  private sendText(): void {
    const text = this.field.value.trim();
    const { length } = [...text];
    if (length > this.limits.textLength) {
      this.explain(this.words.tooLong(length, this.limits.textLength));
    } else if (text) {
      this.listener.send({ text });
      this.clear();
    }
    this.field.focus();
  }

  private sendLocation(): void {
    navigator.geolocation.getCurrentPosition(
      ({ coords: { latitude, longitude } }) => this.listener.send({ location: { latitude, longitude } }),
      () => this.explain(this.words.noLocation),
      { timeout: 15_000 },
    );
  }

  private menuItem(symbol: IconName, label: string, action: () => void): HTMLElement {
    const onclick = () => {
      this.closeMenu();
      fill(this.problem);
      action();
    };
    return h("button", { onclick }, icon(symbol), label);
  }

  private showMenu(shown: boolean): void {
    this.menu.hidden = !shown;
    this.attach.setAttribute("aria-expanded", String(shown));
  }

  private explain(reason: string): void {
    const onclick = () => {
      fill(this.problem);
      this.field.focus();
    };
    const dismiss = h("button", { class: "round", "aria-label": this.words.dismiss, onclick }, icon("close"));
    fill(this.problem, h("span", {}, reason), dismiss);
  }

  private fit(): void {
    fill(this.problem);
    this.submit.disabled = !this.field.value.trim();
    this.field.style.height = "";
    if (this.field.value) this.field.style.height = `${this.field.scrollHeight}px`;
  }
}

function sizeText(bytes: number, { locale }: Words): string {
  const [size, unit] = bytes < 2 ** 20 ? [bytes / 2 ** 10, "KB"] : [bytes / 2 ** 20, "MB"];
  return `${size.toLocaleString(locale, { maximumFractionDigits: 1 })} ${unit}`;
}
