import { defineConfig } from "vite";

export default defineConfig({
  build: {
    lib: { entry: "main.ts", name: "flowaiWidget", formats: ["iife"], fileName: () => "widget.js" },
    outDir: "../dist/widget",
    emptyOutDir: true,
    target: ["chrome100", "firefox101", "safari15.4"],
    rolldownOptions: {
      output: {
        postBanner: "/*! flowai widget. Includes Socket.IO 2.5.0, (c) 2014-2021 Guillermo Rauch, MIT License. */",
      },
    },
  },
});
