import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  cacheDir: "../.cache/vite",
  // The server puts a fresh nonce in the place of this word.
  html: { cspNonce: "CSP_NONCE" },
  server: {
    host: "127.0.0.1",
    // The Host header is kept, since the API compares it with Origin.
    proxy: { "/api/": { target: process.env.FLOWAI_URL ?? "http://127.0.0.1:8080", ws: true } },
    // node_modules may be a link to somewhere else.
    fs: { allow: ["..", new URL("..", import.meta.resolve("@fontsource-variable/inter/index.css")).pathname] },
  },
  build: {
    outDir: "../dist/console",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
    // A library's "use no memo" is for the React compiler, which is not run here.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
