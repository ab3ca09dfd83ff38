// Takes apart a message in Blip's or WhatsApp's JSON, for the actions that follow to send.
const parts = { text: "", options: [], cards: [], kind: "", url: "", caption: "" };
const asText = (value) => (value == null ? "" : typeof value === "object" ? JSON.stringify(value) : String(value));
const say = (...texts) => (parts.text = [parts.text, ...texts].filter(Boolean).join("\n"));
function offer(title, value, description = "") {
  value = asText(value);
  if (!value.trim() || value.length > 190) value = asText(title).slice(0, 190);
  if (asText(title).trim() && !parts.options.some((option) => option.value === value)) parts.options.push({ title: asText(title), value, description: asText(description) });
}
function read(type, body) {
  if (type === "text/plain") return say(asText(body));
  if (typeof body === "string") body = JSON.parse(body);
  if (type.includes("collection")) return body.items.forEach((item) => read(body.itemType, item));
  if (type.includes("container")) return read(body.type, body.value);
  if (type.includes("document-select")) {
    const header = body.header.value;
    const labels = (body.options ?? []).map((option) => option.label.value);
    const words = [...(typeof header === "string" ? [header] : [header.title, header.text]), ...labels.map((label) => label.uri)].map(asText).filter((text) => text.trim());
    const image = body.header.type?.includes("media-link") ? asText(header.uri) : "";
    if (parts.cards.length < cards && (words.length > 0 || image)) parts.cards.push({ title: words[0] ?? String(parts.cards.length + 1), text: words.slice(1).join("\n"), image });
    else say(...words);
    labels.forEach((label, i) => label.uri || offer(label, body.options[i].value?.value, asText(header.title)));
  } else if (type.includes("select")) {
    say(body.text);
    for (const option of body.options ?? []) offer(option.text, option.value ?? option.order, option.description);
  } else if (type.includes("media-link")) {
    const kind = /^(image|video|audio)/.exec(body.type)?.[1] ?? "document";
    Object.assign(parts, { kind, url: body.uri, caption: [body.title, body.text].filter(Boolean).join("\n") });
  } else if (type.includes("web-link")) {
    say(body.title, body.text, body.uri);
  } else if (type.includes("location")) {
    say(body.text, `https://www.google.com/maps?q=${body.latitude},${body.longitude}`);
  } else if (body[body.type]?.link) {
    Object.assign(parts, { kind: body.type, url: body[body.type].link, caption: asText(body[body.type].caption) });
  } else if (body.interactive) {
    const { header, body: main, footer, action } = body.interactive;
    if (header?.[header.type]?.link) read(type, header);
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
