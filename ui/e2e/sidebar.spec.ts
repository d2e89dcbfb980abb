import type { Command } from "../src/app/shortcuts";
import { expect, test } from "./fixtures";

test("the sidebar is dragged, folds, is remembered and leaves the chat its room", async ({
  page,
  chat,
}) => {
  const width = async () => (await chat.sidebar.boundingBox())?.width;
  await expect.poll(width).toBe(280);
  await page.mouse.move(280, 400);
  await page.mouse.down();
  for (const [pointer, expected] of [
    [500, 400],
    [210, 240],
    [209, 88],
    [219, 88],
    [220, 240],
    [100, 88],
  ] as const) {
    await page.mouse.move(pointer, 400);
    await expect.poll(width, `dragged to ${pointer}`).toBe(expected);
  }
  await page.mouse.up();
  await page.reload();
  await expect.poll(width).toBe(88);
  await expect(chat.button(/^Scout/)).toBeVisible();

  await chat.button("Search").click();
  await expect(chat.search).toBeFocused();
  await page.keyboard.press("Escape");
  await expect.poll(width).toBe(88);

  const edge = page.getByRole("separator", { name: "Sidebar width" });
  for (const [key, expected] of [
    ["ArrowRight", 240],
    ["ArrowRight", 260],
    ["Enter", 88],
    ["End", 400],
  ] as const) {
    await edge.press(key);
    await expect.poll(width, key).toBe(expected);
  }
  await page.setViewportSize({ width: 664, height: 600 });
  expect((await page.getByRole("main").boundingBox())?.width).toBe(424);
});

test("a chat is unread until it has been seen", async ({ page, chat, team, model }) => {
  const unread = chat.sidebar.getByRole("img", { name: "Unread" });
  await team.addBot("Quill");
  await chat.button(/^Quill/).click();
  await chat.send("hello");
  const fromQuill = await model.next();
  await chat.button(/^Scout/).click();
  fromQuill.say("From Quill.").end();
  await expect(unread).toHaveCount(1);
  await chat.send("hello");
  await chat.button("Settings").click();
  await model.reply("From Scout.");
  await expect(page.locator("nav .unread")).toHaveCount(2);
  await page.keyboard.press("Escape");
  await expect(unread).toHaveCount(1);
  await chat.button(/^Quill/).click();
  await expect(unread).toHaveCount(0);
  expect(await team.run("bot", "list", "--json")).not.toContain('"unread":true');
});

test("search finds bots and messages, in Chinese too, and shows markup as text", async ({
  page,
  chat,
  team,
  ask,
}) => {
  await team.addBot("會議秘書");
  await ask("會議秘書", "明天的會議在台北", "<img src=x> The agenda is ready.");
  const bots = chat.sidebar.getByRole("region", { name: "Bots" });
  const messages = chat.sidebar.getByRole("region", { name: "Messages" });

  await chat.search.fill("會議");
  await expect(bots.getByRole("button")).toHaveText([/^會議秘書/]);
  await expect(messages.locator("mark")).toHaveText(["會議"]);
  await chat.search.fill("北");
  await expect(messages.locator("mark")).toHaveText(["北"]);
  await chat.search.fill("IMG");
  await expect(messages).toContainText("<img src=x> The agenda");
  await expect(page.locator("img")).toHaveCount(0);
  await chat.search.press("Enter");
  await expect(chat.log.getByText("The agenda is ready.")).toBeInViewport();

  await chat.search.fill("nowhere");
  await expect(page.getByRole("status")).toContainText("No matching bots");
  await chat.search.fill("sco");
  await chat.search.press("Enter");
  await expect(chat.box).toHaveAccessibleName("Message Scout");
  await expect(chat.search).toHaveValue("");
});

test("shortcuts and the shell's commands do the same things", async ({
  page,
  chat,
  team,
  model,
}) => {
  await team.addBot("Quill");
  await team.addBot("Ledger");
  await expect(chat.sidebar).toContainText("Ledger");
  const press = (keys: string) => page.keyboard.press(keys.replace("Main", "ControlOrMeta"));
  const order = (detail: Command) =>
    page.evaluate((detail) => dispatchEvent(new CustomEvent("anybot-command", { detail })), detail);
  const visit = (address: string) => page.goto(new URL(address, page.url()).href);
  const expectChat = (name: string) => expect(chat.box).toHaveAccessibleName(`Message ${name}`);

  for (const [act, name] of [
    [() => press("Main+3"), "Ledger"],
    [() => press("Alt+ArrowDown"), "Scout"],
    [() => press("Alt+ArrowUp"), "Ledger"],
    [() => order({ command: "previous-bot" }), "Quill"],
    [() => order({ command: "next-bot" }), "Ledger"],
    [() => visit("#bot=1"), "Scout"],
    [() => visit("?afresh#bot=2"), "Quill"],
    [() => order({ command: "open-bot", bot: 1 }), "Scout"],
  ] as const) {
    await act();
    await expectChat(name);
  }
  for (const [keys, command, shown] of [
    ["Main+n", "new-bot", page.getByRole("dialog", { name: "New bot" })],
    ["Main+,", "settings", page.getByRole("dialog", { name: "Settings" })],
    ["Main+f", "search", page.locator("[type=search]:focus")],
  ] as const) {
    for (const act of [() => press(keys), () => order({ command })]) {
      await act();
      await expect(shown).toBeVisible();
      await press("Escape");
      await expect(chat.box).toBeFocused();
    }
  }
  for (const act of [() => press("Main+."), () => order({ command: "stop" })]) {
    await chat.send("Take your time");
    await model.next();
    await expect(chat.button("Stop")).toBeVisible();
    await act();
    await expect(chat.button("Resend")).toBeVisible();
  }
});
