import { h } from "../shared/dom";
import { Conversation } from "./conversation";
import type { Channel } from "./sandbox";

const apps = [
  { type: "whatsapp", name: "WhatsApp" },
  { type: "instagram", name: "Instagram" },
];

/** A phone with a tab for each app. */
export function drawPhone(channelOf: (type: string) => Channel | undefined): HTMLElement {
  const screens = apps.map(({ type, name }, index) => {
    const channel = channelOf(type);
    const content = channel
      ? new Conversation(channel, name).element
      : h("p", { class: "placeholder" }, `Add a Channel of type ${type}, and load this page again.`);
    return {
      tab: h("button", { role: "tab", id: `${type}-tab`, "aria-controls": type, onclick: () => select(index) }, name),
      panel: h(
        "div",
        { role: "tabpanel", id: type, class: `screen ${type}`, "aria-labelledby": `${type}-tab` },
        content,
      ),
    };
  });
  let selected = 0;
  function select(wanted: number): void {
    selected = wanted;
    screens.forEach(({ tab, panel }, index) => {
      tab.setAttribute("aria-selected", String(index === selected));
      tab.tabIndex = index === selected ? 0 : -1;
      panel.hidden = index !== selected;
    });
  }
  const onkeydown = ({ key }: KeyboardEvent) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    select(1 - selected);
    screens[selected]?.tab.focus();
  };
  select(
    Math.max(
      apps.findIndex(({ type }) => channelOf(type)),
      0,
    ),
  );
  const tabs = h("div", { role: "tablist", "aria-label": "App", onkeydown }, ...screens.map(({ tab }) => tab));
  return h("div", { class: "phone" }, tabs, ...screens.map(({ panel }) => panel));
}
