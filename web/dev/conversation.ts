import type { Button } from "../shared/content";
import { fill, followEnd, h } from "../shared/dom";
import { drawContent } from "../shared/draw";
import { icon } from "../shared/icons";
import { labels } from "../shared/labels";
import { type Channel, Customer, contentOf, type Received, type Utterance } from "./sandbox";

const retryMs = 2000;

/** One app's screen: a customer's chat with a channel. */
export class Conversation {
  readonly element: HTMLElement;
  private readonly customer: Customer;
  private readonly rows = h("div", { class: "rows" });
  private readonly trouble = h("p", { class: "trouble", role: "status" });
  private readonly end: { jump(): void };
  /** The customer's own texts by id, for the messages that quote them. */
  private readonly said = new Map<string, string>();

  constructor(
    private readonly channel: Channel,
    app: string,
  ) {
    this.customer = new Customer(channel.name);
    const name = channel.username ?? channel.name;
    const field = h("input", { placeholder: "Message", "aria-label": `Message on ${app}`, autocomplete: "off" });
    const onsubmit = (event: Event) => {
      event.preventDefault();
      const text = field.value.trim();
      if (text) void this.say(text, { text });
      field.value = "";
    };
    const log = h("div", { class: "log", role: "log", "aria-label": app, tabindex: "0" }, this.rows);
    this.rows.append(h("p", { class: "notice" }, `A simulation of ${app}. Say hello to begin.`));
    this.end = followEnd(log, this.rows);
    this.element = h(
      "div",
      { class: "conversation" },
      h(
        "div",
        { class: "contact" },
        h("span", { class: "avatar", "aria-hidden": "true" }, name.charAt(0)),
        h("span", { class: "lines" }, h("strong", {}, name), h("small", {}, "Simulated business account")),
      ),
      log,
      this.trouble,
      h("form", { onsubmit }, field, h("button", { "aria-label": `Send on ${app}` }, icon("send"))),
    );
    void this.listen();
  }

  private async say(text: string, utterance: Utterance): Promise<void> {
    const drawn = drawContent({ text }, { labels: labels.en, base: location.href, verbatim: true, choose() {} });
    const row = this.add("mine", drawn);
    this.end.jump();
    try {
      this.said.set(await this.customer.say(utterance), text);
    } catch (error) {
      row.append(h("p", { class: "trouble", role: "alert" }, `Not sent: ${(error as Error).message}`));
    }
  }

  private async listen(): Promise<never> {
    for (;;) {
      try {
        for (const message of await this.customer.receive()) this.show(message);
        fill(this.trouble);
      } catch {
        fill(this.trouble, "flowai dev does not answer.");
        await new Promise((resolve) => setTimeout(resolve, retryMs));
        fill(this.trouble);
      }
    }
  }

  private show(message: Received): void {
    const choose = (button: Button) =>
      this.say(button.title, { button, replyTo: message.id, replyToType: message.type });
    const quoted = this.said.get(message.quote ?? message.reactsTo ?? "");
    this.add("theirs", drawContent(contentOf(message), { labels: labels.en, base: location.href, quoted, choose }));
  }

  private add(side: "mine" | "theirs", content: HTMLElement): HTMLElement {
    // Instagram takes quick replies away when any message follows.
    if (this.channel.type === "instagram") this.rows.querySelector(".chips")?.remove();
    return this.rows.appendChild(h("div", { class: side }, content));
  }
}
