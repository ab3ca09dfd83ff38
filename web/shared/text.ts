import { type Child, h } from "./dom";

const urlPattern = /https?:\/\/[^\s<>"]+/gi;
const markPattern = /```([\s\S]+?)```|`([^`\n]+)`|(^|[^\p{L}\p{N}])([*_~])(?!\4)(\S|\S[^\n]*?\S)\4(?![\p{L}\p{N}])/u;
const markTags = { "*": "strong", _: "em", "~": "s" } as const;

/** The address if it is http(s), else nothing: no other scheme may reach an href or a src. */
export function webURL(address: string | undefined, base?: string): string | undefined {
  if (!address) return undefined;
  try {
    const url = new URL(address, base);
    return /^https?:$/.test(url.protocol) ? url.href : undefined;
  } catch {
    return undefined;
  }
}

/** A link that opens beside the page, or its bare content if there is no address. */
export function outLink(href: string | undefined, className: string, ...children: Child[]): HTMLElement {
  if (!href) return h("span", { class: className }, ...children);
  return h("a", { class: className, href, target: "_blank", rel: "noopener noreferrer" }, ...children);
}

/** Leaves out the punctuation of the sentence around a URL. */
function trimURL(match: string): string {
  let end = match.length;
  const closes = () => match[end - 1] === ")" && !match.includes("(");
  while (".,;:!?'*_~`".includes(match.charAt(end - 1)) || closes()) end--;
  return match.slice(0, end);
}

/** The text as it was written, with its URLs as links. */
export function linked(text: string): Child[] {
  const parts: Child[] = [];
  let done = 0;
  for (const match of text.matchAll(urlPattern)) {
    const url = trimURL(match[0]);
    parts.push(text.slice(done, match.index), outLink(webURL(url), "url", url));
    done = match.index + url.length;
  }
  return [...parts, text.slice(done)];
}

/** The text with WhatsApp's marks applied: *bold*, _italic_, ~struck~ and `code`. */
export function formatted(text: string): Child[] {
  // Marks are sought in a copy without URLs, whose underscores are not marks.
  const masked = text.replace(urlPattern, (match) => {
    const { length } = trimURL(match);
    return "x".repeat(length) + match.slice(length);
  });
  const parts: Child[] = [];
  let done = 0;
  for (let match = markPattern.exec(masked); match; match = markPattern.exec(masked.slice(done))) {
    const [whole, block, , before = "", mark] = match;
    const start = done + match.index + before.length;
    const end = done + match.index + whole.length;
    const width = block ? 3 : 1;
    const inner = text.slice(start + width, end - width);
    parts.push(
      ...linked(text.slice(done, start)),
      mark ? h(markTags[mark as keyof typeof markTags], {}, ...formatted(inner)) : h("code", {}, inner),
    );
    done = end;
  }
  return [...parts, ...linked(text.slice(done))];
}
