// Measures the view in Chromium against the real engine, and prints a Markdown row for each target.

import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { ChatPage, expect, test } from "../e2e/fixtures";
import { repeatLastTurn } from "../e2e/long-chat";

const REPLY_BYTES = 50_000;
const PIECE_CHARACTERS = 25;
const PIECES_A_SECOND = 200;
const OPENINGS = 15;
const LAST_WORDS = "That is all.";

const PROSE =
  "The **third quarter** closed above plan, and `orders.csv` agrees with [the ledger](https://example.com). 第三季的營收高於預期，帳目也都對得上。\n\n";
const ITEM = "- Check the *totals* for region {n} against `ledger.csv`\n";
const TABLE = "| Region | Revenue | Change |\n|---|--:|--:|\n";
const ROW = "| Region {n} | $41,200 | +9.1% |\n";
const CODE =
  'def total_{n}(rows):\n    # Add them up\n    return sum(row["amount"] for row in rows)\n\n';
const FENCE = "```";

/** The hard cases are the replies that are one block, of which no part is ever finished. */
const replies = {
  "mixed Markdown": fill(
    `## Part {n}\n\n${PROSE}${ITEM.repeat(4)}\n${TABLE}${ROW.repeat(4)}\n${FENCE}python\n${CODE}${FENCE}\n\n`,
  ),
  "one code block": `${FENCE}python\n${fill(CODE)}${FENCE}`,
  "one list": fill(ITEM),
};

function fill(part: string): string {
  const times = Math.ceil(REPLY_BYTES / Buffer.byteLength(part.replaceAll("{n}", "0")));
  return Array.from({ length: times }, (_, n) => part.replaceAll("{n}", String(n))).join("");
}

function report(measure: string, found: string, target: string, met: boolean): void {
  console.log(`| ${measure} | ${found} | ${target} | ${met ? "yes" : "NO"} |`);
  expect.soft(met, measure).toBe(true);
}

/** From the click on a bot to the frame after its newest message is in sight, in milliseconds. */
function timeOpening(page: Page, name: string, newest: string): Promise<number> {
  return page.getByRole("button", { name }).evaluate(async (row: HTMLElement, newest) => {
    const inSight = () =>
      [...document.querySelectorAll(".bubble")].some(
        (bubble) =>
          bubble.textContent?.startsWith(newest) &&
          bubble.checkVisibility({ visibilityProperty: true }) &&
          bubble.getBoundingClientRect().top < innerHeight,
      );
    const start = performance.now();
    row.click();
    do await new Promise(requestAnimationFrame);
    while (!inSight());
    return performance.now() - start;
  }, newest);
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

test("the view's targets", async ({ page, team, model, ask }) => {
  for (const [bot, messages] of [
    ["Short", 100],
    ["Long", 100_000],
  ] as const) {
    await team.addBot(bot);
    await ask(bot, "Question {n}", `Answer {n}. ${PROSE}${ITEM.repeat(2)}`);
    await repeatLastTurn(team, messages / 2 - 1);
  }
  await team.run("bot", "set", "Long", "--context", "2000000");
  const chat = new ChatPage(page);
  await page.goto(await team.run("url"));

  const times = { short: [] as number[], long: [] as number[] };
  for (let round = 0; round < OPENINGS; round++) {
    times.short.push(await timeOpening(page, "Short", "Answer 49."));
    times.long.push(await timeOpening(page, "Long", "Answer 49999."));
  }
  const [short, long] = [median(times.short), median(times.long)];
  report(
    `The view opens a chat of 100,000 messages, against one of 100 (median of ${OPENINGS})`,
    `${(long / short).toFixed(2)} times: ${long.toFixed(0)} ms and ${short.toFixed(0)} ms`,
    "At most 1.5 times",
    long <= 1.5 * short,
  );

  for (const [shape, reply] of Object.entries(replies)) {
    await chat.send("Write at length");
    const exchange = await model.next();
    const tasks = await page.evaluateHandle(() => {
      const durations: number[] = [];
      new PerformanceObserver((list) => {
        durations.push(...list.getEntries().map(({ duration }) => duration));
      }).observe({ type: "longtask" });
      return durations;
    });
    const start = performance.now();
    for (let piece = 0; piece * PIECE_CHARACTERS < reply.length; piece++) {
      exchange.say(reply.slice(piece * PIECE_CHARACTERS, (piece + 1) * PIECE_CHARACTERS));
      const early = start + (piece * 1000) / PIECES_A_SECOND - performance.now();
      if (early > 0) await sleep(early);
    }
    exchange.say(`\n\n${LAST_WORDS}`).end();
    // Playwright's own look through so large a page would be a long task, so it waits.
    await sleep(2000);
    const durations = await tasks.jsonValue();
    await expect(chat.log.getByText(LAST_WORDS).last()).toBeInViewport();
    report(
      `A 50 KB reply (${shape}) streams into that chat, ${PIECES_A_SECOND} pieces a second`,
      durations.length === 0
        ? "No task over 50 ms"
        : `${durations.length} over 50 ms, the longest ${Math.max(...durations).toFixed(0)} ms`,
      "No main-thread task over 50 ms",
      durations.length === 0,
    );
  }
});
