import { fill, h } from "../../shared/dom";
import { summarize } from "../../shared/draw";
import { icon } from "../../shared/icons";
import { Chat } from "../chat/chat";
import type { Gateway } from "../chat/gateway";
import type { Config, Draft, Item, User } from "../chat/protocol";
import { Shelf } from "../chat/shelf";
import type { Look } from "../options";
import { Composer } from "./composer";
import { mount, trackViewport } from "./host";
import { Log } from "./log";
import { paint } from "./theme";
import { type Words, words } from "./words";

/** The launcher and the panel, around one Chat. */
export class Widget {
  private chat: Chat;
  private readonly words: Words;
  private readonly log: Log;
  private readonly composer: Composer;
  private readonly root: HTMLElement;
  private readonly panel: HTMLDialogElement;
  private readonly launcher: HTMLButtonElement;
  private readonly badge = h("span", { class: "badge", "aria-hidden": "true" });
  private readonly banner = h("div", { class: "banner", role: "status" });
  private readonly announcer = h("div", { class: "unseen", "aria-live": "polite" });
  private readonly tab: Shelf;
  /** The same query as in frame.css. */
  private readonly small = matchMedia("(max-width: 520px), (max-height: 480px)");
  private readonly dark = matchMedia("(prefers-color-scheme: dark)");

  constructor(
    private readonly gateway: Gateway,
    user: User | undefined,
    private readonly look: Look,
    limits: Config["limits"],
    nonce?: string,
  ) {
    this.words = words[look.language];
    this.tab = new Shelf(`flowai:${gateway.channel}:`, "sessionStorage");
    this.chat = this.newChat(user);
    const title = look.title || this.words.title;
    this.log = this.newLog(title);
    this.composer = new Composer(this.words, limits, {
      send: (draft) => this.send(draft),
      sendFile: (file) => this.chat.outbox.addFile(file).then(this.log.end.jump),
    });
    this.panel = this.newPanel(title);
    const toggle = {
      class: "launcher",
      "aria-haspopup": "dialog",
      onclick: () => (this.panel.open ? this.close() : this.open()),
    };
    this.launcher = h("button", toggle, icon("chat"), icon("down"), this.badge);
    const frame = { class: look.position === "left" ? "root at-left" : "root", lang: this.words.locale };
    this.root = h("div", frame, this.launcher, this.panel);
    if (look.color) this.root.style.setProperty("--configured", look.color);

    mount(this.root, nonce);
    trackViewport(this.root);
    this.paint();
    this.dark.addEventListener("change", () => this.paint());
    this.small.addEventListener("change", () => this.panel.open && this.showPanel());
    // On a phone the panel would cover the page that the visitor went to see.
    if (this.tab.get("open") && !this.small.matches) this.panel.open = true;
    if (this.panel.open || this.chat.isKnown) this.chat.start();
    this.render();
  }

  open(): void {
    this.paint();
    this.showPanel();
    this.tab.set("open", true);
    this.chat.start();
    this.log.end.jump();
  }

  close(): void {
    const hadFocus = this.panel.matches(":focus-within");
    this.panel.close();
    this.tab.remove("open");
    this.render();
    if (hadFocus) this.launcher.focus();
  }

  logout(): void {
    this.chat.end();
    this.chat = this.newChat(undefined);
    this.composer.clear();
    fill(this.announcer);
    this.close();
  }

  private newChat(user: User | undefined): Chat {
    return new Chat(this.gateway, user, {
      changed: () => this.render(),
      arrived: (item) => this.announce(item),
      loggedOut: () => this.logout(),
      isWatched: () => this.panel.open && !document.hidden,
    });
  }

  private newLog(title: string): Log {
    // Each of these removes or disables the button that has the focus.
    const andRefocus =
      <Argument>(action: (argument: Argument) => void) =>
      (argument: Argument) => {
        this.focus();
        action(argument);
      };
    return new Log(
      {
        words: this.words,
        title,
        base: this.gateway.base,
        choose: andRefocus((button) => this.send({ text: button.title, choice: button.id })),
        retry: andRefocus((message) => this.chat.outbox.retry(message.clientId)),
        discard: andRefocus((message) => this.chat.discard(message)),
      },
      this.look.greeting || this.words.greeting,
      () => this.chat.feed.loadEarlier(),
    );
  }

  private newPanel(title: string): HTMLDialogElement {
    const close = h(
      "button",
      { class: "round", "aria-label": this.words.close, onclick: () => this.close() },
      icon("close"),
    );
    const header = h(
      "div",
      { class: "header" },
      h("span", { class: "avatar" }, icon("chat")),
      h("h2", {}, title),
      close,
    );
    const attributes = {
      class: "panel",
      "aria-label": title,
      oncancel: (event: Event) => event.target === this.panel && this.close(), // a phone's back button
      onkeydown: (event: KeyboardEvent) => {
        if (event.key !== "Escape" || event.isComposing) return;
        event.preventDefault();
        if (!this.composer.closeMenu()) this.close();
      },
      ondragover: (event: DragEvent) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
      ondrop: (event: DragEvent) => {
        if (event.dataTransfer?.files.length) event.preventDefault();
        void this.composer.sendFiles(event.dataTransfer?.files);
      },
    };
    this.log.element.addEventListener("pointerdown", () => this.composer.closeMenu());
    return h("dialog", attributes, header, this.banner, this.log.element, this.composer.element, this.announcer);
  }

  /** Full screen, it is modal: the keyboard and a screen reader must not wander to the page behind. */
  private showPanel(): void {
    this.panel.close();
    if (this.small.matches) this.panel.showModal();
    else this.panel.show();
    this.focus();
  }

  /** Focusing the field on a touch screen would raise a keyboard over the messages. */
  private focus(): void {
    (matchMedia("(pointer: coarse)").matches ? this.log.element : this.composer.field).focus({ preventScroll: true });
  }

  private send(draft: Draft): void {
    this.chat.outbox.add(draft);
    this.log.end.jump();
  }

  private paint(): void {
    paint(this.root, this.look.theme === "dark" || (this.look.theme !== "light" && this.dark.matches));
  }

  private announce({ content }: Item): void {
    const options = content.buttons?.map((button) => button.title).join(", ");
    const line = h("p", {}, summarize(content, this.words), options && ` ${this.words.options}: ${options}`);
    this.announcer.append(line);
    setTimeout(() => line.remove(), 10_000);
  }

  private render(): void {
    const { chat, words, panel } = this;
    const unread = panel.open ? 0 : chat.unread;
    fill(this.badge, unread > 0 && (unread > 9 ? "9+" : String(unread)));
    const label = panel.open ? words.close : words.open;
    this.launcher.setAttribute("aria-label", unread ? `${label}, ${words.unread(unread)}` : label);
    this.launcher.setAttribute("aria-expanded", String(panel.open));
    const trouble = chat.status === "online" ? "" : words[chat.status];
    if (this.banner.textContent !== trouble) fill(this.banner, trouble);
    // Closed, it loads nobody's pictures.
    this.log.show(panel.open ? chat.lines() : [], chat.feed.hasEarlier, chat.isTyping);
  }
}
