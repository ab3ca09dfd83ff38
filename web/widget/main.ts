import { backoff, Gateway, isFinal } from "./chat/gateway";
import type { Config } from "./chat/protocol";
import { lookOf, userOf } from "./options";
import { Widget } from "./view/widget";

declare global {
  interface Window {
    flowaiChat?: Pick<Widget, "open" | "close" | "logout">;
  }
}

/** To a script, a site that is not allowed looks like a network that is down. */
async function loadConfig(gateway: Gateway): Promise<Config> {
  for (let failures = 0; ; failures++) {
    try {
      return await gateway.config();
    } catch (error) {
      if (isFinal(error)) throw error;
      if (failures === 0) {
        console.warn(
          `flowai: no answer for channel "${gateway.channel}". Is ${location.origin} in its allowedOrigins?`,
        );
      }
      await new Promise((resolve) => setTimeout(resolve, backoff(failures, error, 120_000)));
    }
  }
}

function install(script: HTMLOrSVGScriptElement | null): void {
  if (!(script instanceof HTMLScriptElement) || !script.dataset.channel) {
    console.error('flowai: include the widget as <script src="…/widget.js" data-channel="NAME" async></script>');
    return;
  }
  if (window.flowaiChat) return;
  const gateway = new Gateway(new URL(".", script.src).href, script.dataset.channel);
  const parsed = new Promise((resolve) => (document.body ? resolve(0) : addEventListener("DOMContentLoaded", resolve)));
  const widget = Promise.all([loadConfig(gateway), parsed]).then(
    ([config]) =>
      new Widget(gateway, userOf(script.dataset), lookOf(script.dataset, config), config.limits, script.nonce),
    (error: Error) => console.error(`flowai: ${error.message}`),
  );
  window.flowaiChat = {
    open: () => void widget.then((shown) => shown?.open()),
    close: () => void widget.then((shown) => shown?.close()),
    logout: () => void widget.then((shown) => shown?.logout()),
  };
  dispatchEvent(new Event("flowai:ready"));
}

install(document.currentScript);
