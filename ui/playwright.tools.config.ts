import { defineConfig } from "@playwright/test";
import tests from "./playwright.config";

/** The benchmark and the README's screenshots, which borrow the tests' engine and browser. */
export default defineConfig(tests, {
  testDir: ".",
  testMatch: ["bench/streaming.ts", "screenshots/readme.ts"],
  outputDir: "test-results/tools",
  timeout: 600_000,
});
