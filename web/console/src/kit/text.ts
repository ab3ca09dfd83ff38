/** Without case or accents. */
export function fold(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/** A resource's name, made from what people call it. */
export function slug(title: string): string {
  return fold(title)
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 64)
    .replace(/^-|-$/g, "");
}

/** One line of the facts that are there. */
export function facts(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

// 32 letters, so that a byte picks each as often; none looks like another.
const alphabet = "abcdefghijkmnpqrstuvwxyz23456789";

export function randomSecret(length = 40): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => alphabet[byte % alphabet.length]).join(
    "",
  );
}

/** Indents JSON, and leaves anything else alone. So it does if a number is too long to be read without rounding. */
export function indented(text: string): string {
  try {
    return /[:,[]\s*-?[\d.]{16}/.test(text) || !/^\s*[{[]/.test(text)
      ? text
      : JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}
