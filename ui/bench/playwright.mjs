// The peer in the browser benchmark. `crates/bench/src/browser.rs` starts it and gives it turns:
// one command a line, each answered with its milliseconds and the snapshot's bytes.
//
//   node ui/bench/playwright.mjs CHROMIUM PROXY

import { createInterface } from "node:readline";
import { chromium } from "@playwright/test";

const [executablePath, proxy] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: [`--proxy-server=${proxy}`] });
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
let snapshot = "";

for await (const line of createInterface({ input: process.stdin })) {
  const [command, url] = line.split(" ");
  const ref = snapshot.match(/button "Count".*?\[ref=(\w+)\]/)?.[1];
  const started = performance.now();
  if (command === "open") await page.goto(url);
  if (command === "click") await page.locator(`aria-ref=${ref}`).click();
  snapshot = await page.ariaSnapshot({ mode: "ai" });
  console.log(performance.now() - started, Buffer.byteLength(snapshot));
}
await browser.close();
