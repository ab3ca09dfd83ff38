import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";

function find(...names: string[]): string {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/opt/homebrew/bin", "/usr/local/bin"];
  const found = names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not installed: run \`make test-web\`, which installs it`);
  return found;
}

/** The headless shell is Chromium without the window around a page, and takes about half the processor time. */
export function findChromium(): string {
  return find(
    process.env.CHROMIUM || "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  );
}

export function findRedis(): string {
  return find("redis-server", "valkey-server");
}
