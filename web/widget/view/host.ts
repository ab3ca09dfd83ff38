import contentCSS from "../../shared/content.css?inline";
import { h } from "../../shared/dom";
import composerCSS from "./composer.css?inline";
import frameCSS from "./frame.css?inline";
import logCSS from "./log.css?inline";

/** Puts root on the page, in a shadow tree that the page's styles and shortcuts do not reach. */
export function mount(root: HTMLElement, nonce?: string): void {
  const host = document.createElement("flowai-chat");
  const shadow = host.attachShadow({ mode: "open" });
  const css = contentCSS + frameCSS + logCSS + composerCSS;
  try {
    // Unlike a style element, this needs nothing from a Content Security Policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    shadow.adoptedStyleSheets = [sheet];
  } catch {
    shadow.append(h("style", { nonce }, css));
  }
  // The page sees these come from the host, not from a text field, and would take them for shortcuts.
  for (const type of ["keydown", "keypress", "keyup"]) root.addEventListener(type, (event) => event.stopPropagation());
  shadow.append(root);
  document.body.append(host);
}

/** A phone's keyboard covers the page without resizing it; this tells frame.css what is left. */
export function trackViewport(root: HTMLElement): void {
  const viewport = window.visualViewport;
  const measure = () => {
    if (viewport?.scale !== 1) return;
    root.style.setProperty("--visible-height", `${viewport.height}px`);
    root.style.setProperty("--visible-top", `${viewport.offsetTop}px`);
  };
  viewport?.addEventListener("resize", measure);
  viewport?.addEventListener("scroll", measure);
}
