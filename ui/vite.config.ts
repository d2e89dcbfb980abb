import { defineConfig } from "vitest/config";

export default defineConfig({
  build: {
    // The oldest system web views that the native window may be given.
    target: ["safari17", "chrome120", "firefox125"],
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // It loads over loopback, and a dialog that loaded later could not open with the engine away.
    chunkSizeWarningLimit: 800,
    // The icons carry "use client", which means nothing without server rendering.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  // The catalogues live beside the view, since the command line shares them.
  server: { fs: { allow: [".", "../locales"] } },
  test: { include: ["src/**/*.test.{ts,tsx}"], testTimeout: 60_000 },
});
