import { type ChatPage, expect, test } from "./fixtures";

const HUMAN_PAUSE_MS = 300;

/** Drives Chromium's own input-method path. */
async function inputMethod({ page }: ChatPage) {
  const devtools = await page.context().newCDPSession(page);
  return {
    compose: (text: string) =>
      devtools.send("Input.imeSetComposition", {
        text,
        selectionStart: text.length,
        selectionEnd: text.length,
      }),
    commit: (text: string) => devtools.send("Input.insertText", { text }),
    /** The Enter that confirms a word, which carries the input method's key code. */
    enter: () =>
      devtools.send("Input.dispatchKeyEvent", {
        type: "rawKeyDown",
        key: "Enter",
        code: "Enter",
        windowsVirtualKeyCode: 229,
      }),
  };
}

const sent = (chat: ChatPage) => chat.log.locator(".own .bubble");

for (const order of ["Enter first", "commit first"]) {
  test(`a commit and an Enter together send nothing: ${order}`, async ({ page, chat }) => {
    const { compose, commit, enter } = await inputMethod(chat);
    await compose("測試");
    if (order === "Enter first") await enter();
    await commit("測試");
    if (order === "commit first") await enter();
    await page.waitForTimeout(HUMAN_PAUSE_MS);
    await expect(chat.box).toHaveValue("測試");
    await expect(sent(chat)).toHaveCount(0);

    await page.keyboard.press("Enter");
    await expect(sent(chat)).toHaveText(["測試"]);
    await expect(chat.box).toHaveValue("");
  });
}

test("committed and composing text go as one message", async ({ page, chat }) => {
  const { compose, commit, enter } = await inputMethod(chat);
  await compose("明天下午");
  await commit("明天下午");
  await compose("三點開會");
  await enter();
  await commit("三點開會");
  await page.waitForTimeout(HUMAN_PAUSE_MS);
  await page.keyboard.press("Enter");
  await expect(sent(chat)).toHaveText(["明天下午三點開會"]);
});

test("Shift+Enter adds a line, and each bot keeps its own draft", async ({ page, chat, team }) => {
  await team.addBot("Quill");
  await page.keyboard.type("one");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.type("two");
  await chat.button(/^Quill/).click();
  await expect(chat.box).toHaveValue("");
  await chat.button(/^Scout/).click();
  await expect(chat.box).toHaveValue("one\ntwo");
  await page.keyboard.type("!");
  await page.reload();
  await expect(chat.box).toHaveValue("one\ntwo!");
});

test("a suggestion replaces another, and keeps the person's own words", async ({ chat }) => {
  await chat.button(/^Look around/).click();
  await chat.button(/^Work out/).click();
  await expect(chat.box).toHaveValue(/^Work out.*$/);
  await chat.box.fill("Answer in French.");
  await chat.button(/^Look around/).click();
  await expect(chat.box).toHaveValue(/^Answer in French\.\nLook around/);
});

test("a draft that another window has sent leaves this one too", async ({ page, chat, team }) => {
  await chat.box.fill("only once");
  await page.reload();
  await expect(chat.box).toHaveValue("only once");
  const other = await chat.openAnother(team);
  await expect(other.box).toHaveValue("only once");
  await other.box.press("Enter");
  await expect(sent(chat)).toHaveText(["only once"]);
  await expect(async () => {
    // Under Playwright every tab believes that it is in front.
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    expect(await chat.box.inputValue()).toBe("");
  }).toPass();
});

test("a new primary bot does not take the open chat's place", async ({ chat, team }) => {
  await team.addBot("Quill");
  await team.run("bot", "set", "Quill", "--primary");
  await expect(chat.sidebar.getByRole("region", { name: "Primary bot" })).toContainText("Quill");
  await expect(chat.box).toHaveAccessibleName("Message Scout");
});
