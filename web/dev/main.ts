import { fill, h } from "../shared/dom";
import { drawPhone } from "./phone";
import { type Channel, listChannels } from "./sandbox";

function part(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

function showWidget({ name }: Channel): void {
  fill(part("snippet"), `<script async\n  src="${location.origin}/widget.js"\n  data-channel="${name}"></script>`);
  part("embedding").hidden = false;
  // In a narrow window the chat would cover the phone.
  const onload = () => matchMedia("(min-width: 860px)").matches && window.flowaiChat?.open();
  document.body.append(h("script", { src: "/widget.js", "data-channel": name, onload }));
}

const channels = await listChannels();

/** The first channel of a type, unless the address names another, as in /dev?whatsapp=NAME. */
function channelOf(type: string): Channel | undefined {
  const ofType = channels.filter((channel) => channel.type === type);
  return ofType.find(({ name }) => name === new URLSearchParams(location.search).get(type)) ?? ofType[0];
}

part("phone").append(drawPhone(channelOf));
const site = channelOf("webchat");
if (site) showWidget(site);
else fill(part("site-note"), "Add a Channel of type webchat, and load this page again.");

part("restart").addEventListener("click", () => {
  window.flowaiChat?.logout();
  setTimeout(() => location.reload()); // the phone's customers are new with each load
});
