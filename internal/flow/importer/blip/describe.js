// Takes apart a message in Blip's or WhatsApp's JSON, for the actions that follow to send.
const parts = { text: "", options: [], kind: "", url: "", caption: "" };
const asText = (value) => (value == null ? "" : typeof value === "object" ? JSON.stringify(value) : String(value));
const say = (...texts) => (parts.text = [parts.text, ...texts].filter(Boolean).join("\n"));
function offer(title, value, description = "") {
  value = asText(value);
  if (!value.trim() || value.length > 190) value = asText(title).slice(0, 190);
  if (asText(title).trim() && !parts.options.some((option) => option.value === value)) parts.options.push({ title, value, description });
}
function read(type, body) {
  if (type === "text/plain") return say(asText(body));
  if (typeof body === "string") body = JSON.parse(body);
  if (type.includes("collection")) return body.items.forEach((item) => read(body.itemType, item));
  if (type.includes("container")) return read(body.type, body.value);
  if (type.includes("document-select")) {
    const header = body.header.value;
    say(...(typeof header === "string" ? [header] : [header.title, header.text]));
    for (const { label, value } of body.options ?? []) label.value.uri ? say(label.value.uri) : offer(label.value, value?.value, header.title);
  } else if (type.includes("select")) {
    say(body.text);
    for (const option of body.options ?? []) offer(option.text, option.value ?? option.order, option.description);
  } else if (type.includes("media-link")) {
    const kind = /^(image|video|audio)/.exec(body.type)?.[1] ?? "document";
    Object.assign(parts, { kind, url: body.uri, caption: [body.title, body.text].filter(Boolean).join("\n") });
  } else if (type.includes("web-link")) {
    say(body.title, body.text, body.uri);
  } else if (body.interactive) {
    const { header, body: main, footer, action } = body.interactive;
    say(header?.text, main?.text, action?.parameters?.url, footer?.text);
    for (const button of action?.buttons ?? []) offer(button.reply.title);
    for (const section of action?.sections ?? []) for (const row of section.rows) offer(row.title, row.title, row.description);
  } else if (!type.includes("chatstate")) {
    say(body.text.body);
  }
}
if (content) read(type || "text/plain", content);
if (parts.options.length > 0 && !parts.text) say("👇");
return parts;
