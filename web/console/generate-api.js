// Writes the API's types from `flowai openapi`. FLOWAI_BINARY names a built flowai; without it, Go builds one.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const binary = process.env.FLOWAI_BINARY ?? process.env.FLOWAI_BIN;
const options = { encoding: "utf8", maxBuffer: 1 << 26, stdio: ["ignore", "pipe", "inherit"] };
const document = JSON.parse(
  binary
    ? execFileSync(binary, ["openapi"], options)
    : execFileSync("go", ["run", "../cmd/flowai", "openapi"], options),
);
document.paths = Object.fromEntries(
  Object.entries(document.paths).map(([path, item]) => [path.replace(/^\/api\/v1/, ""), item]),
);
const types = astToString(await openapiTS(document, { defaultNonNullable: false }));
writeFileSync(
  new URL("src/api/schema.d.ts", import.meta.url),
  `// Written by \`npm run api\`. Do not edit.\n\n${types}`,
);
