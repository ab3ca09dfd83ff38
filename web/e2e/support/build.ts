import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Builds flowai once for all tests, with web/dist as it is, unless FLOWAI_BINARY names one. */
export default function build(): (() => void) | undefined {
  if (process.env.FLOWAI_BINARY) return undefined;
  const folder = mkdtempSync(join(tmpdir(), "flowai-build-"));
  process.env.FLOWAI_BINARY = join(folder, "flowai");
  execFileSync("go", ["build", "-buildvcs=false", "-o", process.env.FLOWAI_BINARY, "./cmd/flowai"], {
    cwd: join(import.meta.dirname, "../../.."),
    stdio: "inherit",
  });
  return () => rmSync(folder, { recursive: true });
}
