export const streamName = (stream: string) => stream.replace(/^stream:/, "");

/** A stream and its group, as `flowai streams` writes them. */
export const placeName = ({ stream, group }: { stream: string; group?: string }) =>
  group ? `${streamName(stream)}/${group}` : streamName(stream);
