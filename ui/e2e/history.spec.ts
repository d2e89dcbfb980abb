import type { Locator } from "@playwright/test";
import { ChatPage, expect, test } from "./fixtures";
import { repeatLastTurn } from "./long-chat";

const scrollTo = (log: Locator, end: "top" | "bottom") =>
  log.evaluate((box, end) => box.scrollTo(0, end === "top" ? 0 : box.scrollHeight), end);

/** Keeps scrolling to one end, as pages arrive there, until these words have been loaded. */
async function scrollUntil(log: Locator, end: "top" | "bottom", words: RegExp) {
  await expect(async () => {
    await scrollTo(log, end);
    await expect(log).toContainText(words, { timeout: 150 });
  }).toPass({ intervals: [0], timeout: 90_000 });
}

test("a search hit opens 50,000 messages back, and leads on to the newest", async ({
  page,
  team,
  model,
  ask,
}) => {
  await ask("Scout", "What did we decide?", `${"A preamble.\n\n".repeat(80)}We chose tangerine.`);
  await ask("Scout", "Question {n}.", "Answer {n}.");
  await repeatLastTurn(team, 25_000);
  const chat = new ChatPage(page);
  await page.goto(await team.run("url"));
  await expect(chat.log.getByText("Answer 25000.")).toBeInViewport();

  const newest = chat.button("Go to the newest message");
  const openHit = async () => {
    await chat.search.fill("tangerine");
    await chat.sidebar.locator("mark").click();
    await expect(chat.log.getByText("We chose tangerine.")).toBeInViewport();
  };
  await openHit();
  await scrollUntil(chat.log, "bottom", /Answer [4-9]\d\d\./);
  expect(await chat.log.locator(".row").count()).toBeLessThan(60);
  expect(
    await chat.log.evaluate((box) => box.scrollHeight),
    "800 messages are not all held",
  ).toBeLessThan(30_000);
  await scrollUntil(chat.log, "top", /What did we decide/);
  await newest.click();
  await expect(chat.log.getByText("Answer 25000.")).toBeInViewport();
  await expect(newest).toBeHidden();

  await openHit();
  await chat.send("And now?");
  await model.reply("The very latest.");
  await expect(chat.log.getByText("The very latest.")).toBeInViewport();
});

test("an older page arrives without moving the text, and open lines stay open", async ({
  page,
  team,
  model,
  ask,
}) => {
  await ask("Scout", "Question {n}.", "Answer {n}.");
  await repeatLastTurn(team, 100);
  const chat = new ChatPage(page);
  await page.goto(await team.run("url"));
  await chat.send("Think first");
  (await model.next()).think("A private thought").say("Done.").end();
  await chat.button("Thought process").click();
  await chat.button("Copy").last().focus();

  const height = await chat.log.evaluate((box) => box.scrollHeight);
  await scrollTo(chat.log, "top");
  await expect
    .poll(() => chat.log.evaluate((box) => box.scrollHeight))
    .toBeGreaterThan(height * 1.5);
  // The newest page of 60 began with this question.
  const top = chat.log.getByText("Question 71.");
  const distance = async () =>
    ((await top.boundingBox())?.y ?? 0) - ((await chat.log.boundingBox())?.y ?? 0);
  await expect.poll(async () => Math.abs((await distance()) - 20)).toBeLessThan(20);
  await expect(chat.log).not.toContainText("A private thought");

  await team.kill();
  await expect(page.getByRole("status")).toBeVisible();
  await team.start();
  await expect(page.getByRole("status")).toBeHidden();
  await expect(top, "the place outlasts a reconnection").toBeInViewport();

  await chat.button("Go to the newest message").click();
  await expect(chat.log.getByText("A private thought")).toBeInViewport();
});
