import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "./fixtures";
import { ONE_PIXEL_PNG } from "./samples";

test("a reply streams as Markdown, through a reload, and then all is still", async ({
  page,
  chat,
  model,
}) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await chat.send("Compare them");
  const reply = (await model.next()).think("Weighing it up").say("第一 **part**");
  await expect(chat.log.locator(".bubble strong")).toHaveText("part");
  await expect(chat.sidebar.getByRole("img", { name: "Working" })).toBeVisible();
  await expect(chat.log).not.toContainText("atlas-large");

  await page.reload();
  await expect(chat.log).toContainText("第一 part");
  reply.say("\n\n| a | b |\n|---|---|\n| 一 | 二 |\n\n```sh\necho hi\n");
  await expect(chat.log.getByRole("cell")).toHaveText(["一", "二"]);
  reply.say("```").end();
  await expect(chat.log).toContainText("atlas-large");

  await chat.button("Copy").first().click();
  await expect(chat.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("echo hi");
  await expect(chat.log).not.toContainText("Weighing it up");
  await chat.button("Thought process").click();
  await expect(chat.log).toContainText("Weighing it up");
  await chat.button("New topic").click();
  await expect(chat.log).toContainText("New topic");
  await expect.poll(() => page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test("a tool line opens to live output, a diff or a picture", async ({ chat, model, team }) => {
  await chat.send("Do some work");
  const command = "echo $((6 * 7)); until [ -e go ]; do sleep 0.1; done; echo old > note.txt";
  (await model.next()).call("shell", { command });
  const line = chat.button(/^Run echo/);
  await expect(line).toContainText("Bot’s computerRunning");
  await line.click();
  await expect(chat.log.getByText("42", { exact: true })).toBeVisible();
  writeFileSync(await team.file("Scout", "go"), "");
  await expect(line).toContainText(/Done[\d.]+ m?s/);

  (await model.next()).call("edit_file", { path: "note.txt", old: "old", new: "new" });
  await chat.button(/^Edit note.txt/).click();
  await expect(chat.log.locator(".removed, .added")).toHaveText(["-old", "+new"]);
  expect(readFileSync(await team.file("Scout", "note.txt"), "utf8")).toBe("new\n");

  writeFileSync(await team.file("Scout", "dot.png"), ONE_PIXEL_PNG);
  (await model.next()).call("read_file", { path: "dot.png" });
  await chat.button(/^Read dot.png/).click();
  await expect(chat.log.getByRole("img", { name: "dot.png" })).toHaveJSProperty("naturalWidth", 1);

  (await model.next()).call("shell", { command: "exit 3" });
  await expect(chat.button(/^Run exit/)).toContainText("Exit status 3");
});

test("a steering message shows when it has reached the bot", async ({ chat, model }) => {
  await chat.send("Write a poem");
  const first = (await model.next()).say("Roses");
  await chat.send("Make it short");
  await expect(chat.log).toContainText("Waiting for the bot’s next step");
  first.end();
  const { body } = await model.reply("Short.");
  expect(JSON.stringify(body.messages.at(-1))).toContain("Make it short");
  await expect(chat.log).toContainText("Reached the bot");
});

for (const [control, notice] of [
  ["Stop", "Stopped"],
  ["Restart this bot", "The reply was interrupted"],
] as const) {
  test(`${control} ends a running script for good`, async ({ page, chat, model, team }) => {
    await chat.send("Run the script");
    const command = "touch started; until [ -e go ]; do sleep 0.1; done; touch marker";
    (await model.next()).call("shell", { command });
    const started = await team.file("Scout", "started");
    await expect.poll(() => existsSync(started)).toBe(true);
    if (control !== "Stop") await chat.button("More").click();
    await chat.button(control).click();
    await expect(chat.log.locator(".notice")).toHaveText(notice);
    await expect(chat.button("Continue")).toBeVisible();

    // A script that had survived would see this within a tenth of a second.
    writeFileSync(await team.file("Scout", "go"), "");
    await page.waitForTimeout(1000);
    expect(existsSync(await team.file("Scout", "marker"))).toBe(false);
  });
}

test("a retry counts down, and a failure names its cause and offers a way on", async ({
  chat,
  model,
}) => {
  await chat.send("hello");
  (await model.next()).refuse(429, "Slow down", { "retry-after": "30" });
  const countdown = chat.log.getByText(/^Retrying in \d+ s \(1 of 3\)$/);
  await expect(countdown).not.toHaveText(await countdown.innerText());
  await expect(chat.log).toContainText("rate limit was reached");
  await chat.button("Stop").click();
  await expect(countdown).toBeHidden();

  await chat.button("Resend").click();
  (await model.next()).refuse(401, "That key was revoked");
  await expect(chat.log).toContainText("The provider did not accept the key");
  await expect(chat.log).toContainText("That key was revoked");
  await expect(chat.sidebar.getByRole("img", { name: "The last turn failed" })).toBeVisible();

  await chat.button("Resend").click();
  (await model.next()).say("Half a").cut();
  await expect(chat.log).toContainText("Cut short");
  await chat.button("Continue").click();
  await model.reply("sentence.");
  await expect(chat.log).toContainText("sentence.");
});
