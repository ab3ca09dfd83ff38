import { createServer } from "node:http";
import { listen } from "./net";

const hostileCSS = `
html { font-size: 40px; }
* { color: red !important; font: italic 30px serif !important; letter-spacing: 4px !important; direction: rtl !important; }
div, dialog, textarea, button, img, flowai-chat { display: none !important; opacity: 0.1 !important; }
:root { --accent: lime; --text: lime; --surface: lime; }`;

const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="560" height="340">
<rect width="560" height="340" fill="#bfe3f5"/><circle cx="430" cy="100" r="48" fill="#ffd66b"/>
<path d="M0 340 170 130l130 150 80-80 180 140z" fill="#3f8f6b"/></svg>`;

/** A second of silence as WAV, which a video element plays too. */
function silence(): Buffer {
  const header = "52494646641f000057415645666d74201000000001000100401f0000401f00000100080064617461401f0000";
  return Buffer.concat([Buffer.from(header, "hex"), Buffer.alloc(8000, 128)]);
}

/** Somebody else's site, with a strict policy and styles that would wreck a widget. A page's query gives its data attributes. */
export class Site {
  url = "";
  gatewayURL = "";
  private readonly server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", this.url);
    const files: Record<string, [string, string | Buffer]> = {
      "/": ["text/html", this.page(searchParams)],
      "/site.css": ["text/css", hostileCSS],
      "/picture.svg": ["image/svg+xml", picture],
      "/silence.wav": ["audio/wav", silence()],
    };
    const [type, body] = files[pathname] ?? ["text/plain", ""];
    response.writeHead(body ? 200 : 404, { "Content-Type": type, "Content-Security-Policy": this.policy() }).end(body);
  });

  async open(): Promise<void> {
    this.url = `http://127.0.0.1:${await listen(this.server)}`;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private policy(): string {
    const gateway = this.gatewayURL;
    return [
      "default-src 'none'; style-src 'self'; require-trusted-types-for 'script'",
      `script-src ${gateway}; connect-src ${gateway} ${gateway.replace("http", "ws")}`,
      `img-src 'self' ${gateway}; media-src 'self' ${gateway}`,
    ].join("; ");
  }

  private page(query: URLSearchParams): string {
    const data = Object.entries({ channel: "site", ...Object.fromEntries(query) });
    return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Shop</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="stylesheet" href="/site.css">
<a href="/">Shop</a>
<script src="${this.gatewayURL}/widget.js" ${data.map(([name, value]) => `data-${name}="${value}"`).join(" ")} async></script>`;
  }
}
