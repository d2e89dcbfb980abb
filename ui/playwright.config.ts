import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function chromium(): string {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  for (const folder of (process.env.PATH ?? "").split(delimiter)) {
    try {
      accessSync(join(folder, "chromium"), constants.X_OK);
      return join(folder, "chromium");
    } catch {}
  }
  throw new Error("Install chromium, or set CHROMIUM to the browser's program.");
}

export default defineConfig({
  testDir: "e2e",
  // Generous, since they only matter on a busy machine or when something is broken.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  workers: 1,
  // A test that needs its second try is listed as flaky.
  retries: 1,
  forbidOnly: true,
  reporter: "list",
  use: {
    locale: "en-GB",
    viewport: { width: 1080, height: 760 },
    actionTimeout: 45_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: chromium(),
      args: [
        "--disable-background-networking",
        // No name resolves, so a mistake in the view cannot reach beyond this computer.
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
});
