/** One grey pixel. */
export const png = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==",
  "base64",
);

export const pdf = Buffer.from("%PDF-1.4\n%%EOF\n");

/** Silence as MP3: frames of 26 ms, each a header and zeros. */
export function mp3(seconds: number): Buffer<ArrayBuffer> {
  const frame = Buffer.concat([Buffer.from("fffb10c0", "hex"), Buffer.alloc(100)]);
  return Buffer.concat(Array(Math.ceil(seconds / 0.026)).fill(frame));
}
