import type { Page } from "@playwright/test";
import type { Bot, Event } from "../src/protocol";
import { ChatPage, expect, test } from "./fixtures";

test("after a crash the view reconnects, with the draft and the interrupted reply", async ({
  page,
  chat,
  model,
  team,
}) => {
  await chat.send("Tell me a story");
  (await model.next()).say("Once upon a time");
  await expect(chat.log).toContainText("Once upon a time");
  // A streaming reply may be one second behind on disk.
  await page.waitForTimeout(2000);
  await team.kill();
  await expect(page.getByRole("status")).toContainText("Reconnecting");
  await chat.send("my next thought");
  await expect(page.getByRole("alert")).toContainText("Try again when it is back");
  await expect(chat.box).toHaveValue("my next thought");

  await team.start();
  await expect(chat.log).toContainText("The reply was interrupted");
  await expect(chat.log).toContainText("Once upon a time");
  await expect(page.getByRole("status")).toBeHidden();
  await expect(chat.box).toHaveValue("my next thought");
  await chat.button("Regenerate").click();
  await model.reply("A better story.");
  await expect(chat.log).toContainText("A better story.");
  await expect(chat.log).toContainText("Replaced");
});

test("an address works once, and a new one signs the same tab in", async ({
  page,
  browser,
  team,
}) => {
  const address = await team.run("url");
  await page.goto(address);
  await expect(new ChatPage(page).box).toBeVisible();
  expect(page.url()).not.toContain("code");

  const stranger = new ChatPage(await browser.newPage());
  await stranger.page.goto(address);
  await expect(stranger.page.getByRole("main")).toContainText("anybot url");
  await expect(stranger.sidebar).toBeHidden();
  await stranger.page.goto(await team.run("url"));
  await expect(stranger.box).toBeVisible();
  await stranger.page.close();
});

/** Stands between the view and the engine, for the events that are slow or hard to provoke. */
async function tapSocket(page: Page) {
  const tap = { losing: false, requests: [] as string[], inject: (_: Event) => {} };
  await page.routeWebSocket("**/api/socket", (view) => {
    const engine = view.connectToServer();
    tap.inject = (event) => view.send(JSON.stringify({ event }));
    view.onMessage((frame) => {
      tap.requests.push(JSON.parse(String(frame)).method);
      engine.send(frame);
    });
    engine.onMessage((frame) => tap.losing || view.send(frame));
  });
  return tap;
}

test("a view that fell behind catches up", async ({ page, model, team }) => {
  const tap = await tapSocket(page);
  const chat = new ChatPage(page);
  await page.goto(await team.run("url"));
  await expect(chat.log).toContainText("Look around");
  tap.losing = true;
  await Promise.all([team.run("send", "Scout", "hello"), model.reply("A missed reply.")]);
  await team.addBot("Quill");
  tap.losing = false;
  tap.inject({ type: "resync" });
  await expect(chat.log).toContainText("A missed reply.");
  await expect(chat.sidebar).toContainText("Quill");
});

test("a stall offers Retry and Stop, and trouble is shown", async ({ page, model, team }) => {
  const tap = await tapSocket(page);
  const chat = new ChatPage(page);
  await page.goto(await team.run("url"));
  await chat.send("hello");
  await model.next();
  await expect(chat.button("Stop")).toBeVisible();
  const { id: bot, status }: Bot = JSON.parse(await team.run("bot", "list", "--json"));

  tap.inject({ type: "status", bot, status: { ...status, stalled: true } });
  await expect(page.getByRole("status")).toContainText("The model has been silent");
  await chat.button("Retry").click();
  await expect.poll(() => tap.requests).toContain("retry-now");
  await page.getByRole("main").getByRole("button", { name: "Stop" }).first().click();
  await expect(chat.log).toContainText("Stopped");

  tap.inject({ type: "trouble", bot, problem: { code: "disk-full" } });
  await expect(page.getByRole("alert").filter({ hasText: "The disk is full" })).toBeVisible();
});
