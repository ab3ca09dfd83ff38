import { defineConfig } from "vite";

export default defineConfig({
  base: "/dev/",
  build: {
    outDir: "../dist/dev",
    emptyOutDir: true,
    modulePreload: false,
    // Names without hashes keep the committed build's history readable.
    rolldownOptions: { output: { entryFileNames: "page.js", assetFileNames: "page[extname]" } },
  },
});
