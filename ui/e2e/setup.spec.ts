import { existsSync } from "node:fs";
import { ChatPage, expect, test } from "./fixtures";

test("the first run leads through a provider and a bot to a first reply", async ({
  page,
  engine,
  model,
}) => {
  const chat = new ChatPage(page);
  model.key = "right-key";
  await page.goto(await engine.run("url"));
  await page.getByRole("radio", { name: "Custom (OpenAI-compatible)" }).check();
  await page.getByLabel("Address").fill(model.address);
  await page.getByLabel("API key").fill("wrong-key");
  await chat.button("Connect").click();
  await expect(page.getByRole("alert")).toContainText("The provider did not accept the key");
  await expect(page.getByRole("alert")).toContainText("Incorrect API key provided");
  await page.getByLabel("API key").fill("right-key");
  await chat.button("Connect").click();

  await page.getByLabel("Name").clear();
  await chat.button("Start chatting").click();
  await expect(page.getByRole("alert")).toHaveText("The name cannot be empty.");
  await page.getByLabel("Name").fill("小幫手");
  await chat.button("Choose").click();
  await expect(page.getByRole("button", { name: "comet-2" })).toBeVisible();
  await page.keyboard.type("mini");
  await page.keyboard.press("Enter");
  await chat.button("Start chatting").click();

  await expect(page.getByRole("textbox", { name: "Message 小幫手" })).toBeFocused();
  await page.getByRole("button", { name: "Look around your computer" }).click();
  await page.keyboard.press("Enter");
  const { body } = await model.reply("Hello there.");
  expect(body.model).toBe("atlas-mini");
  await expect(chat.log).toContainText("Hello there.");
  await expect(chat.sidebar.getByRole("region", { name: "Primary bot" })).toContainText(
    "Hello there.",
  );
});

test("the first run offers a key from the environment and a local server", async ({
  page,
  engine,
  model,
}) => {
  const chat = new ChatPage(page);
  await engine.kill();
  await engine.start({
    XAI_API_KEY: "stale-key",
    XAI_BASE_URL: model.address,
    OPENROUTER_API_KEY: "right-key",
    OPENROUTER_BASE_URL: model.address,
    LM_STUDIO_HOST: model.address,
  });
  await page.goto(await engine.run("url"));
  await expect(chat.button(/^Use /)).toHaveText([/xAI.*XAI_API_KEY/, /OpenRouter/, /LM Studio/]);
  model.key = "right-key";
  await chat.button(/^Use xAI/).click();
  await expect(page.getByRole("alert")).toContainText("did not accept the key");

  await chat.button(/^Use OpenRouter/).click();
  await expect(page.getByLabel("Provider").getByRole("option")).toHaveText(["OpenRouter"]);
  await chat.button("Start chatting").click();
  await chat.send("hello");
  expect((await model.reply("Hello there.")).body.model).toBe("atlas-large");
  await expect(chat.log).toContainText("Hello there.");
});

test("a bot is added, changed and removed, and its folder stays", async ({ page, chat, team }) => {
  await chat.button("New bot").click();
  await page.getByLabel("Name").fill("scout");
  await page.getByLabel("Model", { exact: true }).fill("typed-model");
  await page.getByLabel("Pin in the sidebar").check();
  await page.getByText("Advanced").click();
  await page.getByLabel("Steps per turn").fill("7");
  await page.getByLabel("Input price").fill("0.5");
  await page.getByLabel("Output price").fill("2");
  await chat.button("Create").click();
  await expect(page.getByRole("alert")).toContainText("already in use");
  await page.getByLabel("Name").fill("Quill");
  await chat.button("Create").click();
  await expect(chat.sidebar.getByRole("region", { name: "Pinned" })).toContainText("Quill");
  await expect(chat.box).toHaveAccessibleName("Message Quill");

  await chat.button("More").click();
  await chat.button("Bot settings").click();
  await page.getByText("Advanced").click();
  await expect(page.getByLabel("Steps per turn")).toHaveValue("7");
  await expect(page.getByLabel("Cached price")).toHaveValue("0.5");
  await page.getByLabel("Make this the primary bot").check();
  await chat.button("Save").click();
  await expect(chat.sidebar.getByRole("region", { name: "Primary bot" })).toContainText("Quill");

  const folder = await team.run("bot", "dir", "Quill");
  await chat.button("More").click();
  await chat.button("Bot settings").click();
  await chat.button("Remove bot").click();
  await page.keyboard.press("Escape");
  await chat.button("Remove bot").click();
  await expect(page.getByRole("dialog", { name: "Remove “Quill”?" })).toContainText(folder);
  await chat.button("Remove").click();
  await expect(chat.box).toHaveAccessibleName("Message Scout");
  await expect(chat.sidebar).not.toContainText("Quill");
  expect(existsSync(folder)).toBe(true);
});

test("a provider is tested, keeps its key unseen, and is removed only when unused", async ({
  page,
  chat,
  model,
}) => {
  model.key = "secret-key";
  await chat.button("Settings").click();
  await chat.button("AI providers").click();
  await chat.button("Remove").click();
  const question = page.getByRole("dialog", { name: /^Remove/ });
  await question.getByRole("button", { name: "Remove" }).click();
  await expect(question).toContainText("Scout uses Local");
  await chat.button("Cancel").click();

  await chat.button("Custom (OpenAI-compatible)").click();
  await page.getByLabel("Address").fill(model.address);
  await page.getByLabel("API key").fill("secret-key");
  await chat.button("Save and test").click();
  await expect(page.getByRole("status")).toHaveText("Connected. 3 models are available.");
  await expect(page.getByLabel("API key")).toHaveValue("");
  await page.getByLabel("Name").fill("Spare");
  await chat.button("Save and test").click();
  await expect(page.getByRole("status")).toContainText("Connected.");
  await chat.button("Clear").click();
  await chat.button("Save and test").click();
  await expect(page.getByRole("alert")).toContainText("did not accept the key");

  await expect(chat.button("Spare")).toBeVisible();
  await chat.button("Remove").click();
  await question.getByRole("button", { name: "Remove" }).click();
  await expect(chat.button("Spare")).toBeHidden();
});

test("a mistyped number is refused, and the setting stays", async ({ page, chat, team }) => {
  await team.run("bot", "set", "Scout", "--daily-tokens", "20000");
  const saved = async () => JSON.parse(await team.run("bot", "list", "--json"));
  async function retype(label: string, typed: string, button: string) {
    const field = page.getByLabel(label);
    await field.clear();
    await field.pressSequentially(typed);
    await chat.button(button).click();
    return field;
  }

  await chat.button("More").click();
  await chat.button("Bot settings").click();
  await page.getByText("Advanced").click();
  for (const typed of ["30k", "30.000", "-1", "9".repeat(20)])
    await expect(await retype("Daily token cap", typed, "Save")).toBeFocused();
  await page.getByLabel("Daily token cap").fill("20000");
  await expect(await retype("Daily spending cap", "1,5", "Save")).toBeFocused();
  expect(await saved()).toMatchObject({ daily_tokens: 20000, daily_dollars: null });
  await retype("Daily spending cap", "1.5", "Save");
  await expect.poll(saved).toMatchObject({ daily_tokens: 20000, daily_dollars: 1.5 });

  await chat.button("Settings").click();
  await chat.button("AI providers").click();
  await page.getByText("Advanced").click();
  await expect(await retype("Silence limit", "6-0", "Save and test")).toBeFocused();
});

test("the theme, accent and language apply at once and last", async ({ page, chat, model }) => {
  await chat.send("hello");
  await model.reply("hi");
  const bubble = chat.log.locator(".own .bubble");
  await expect(bubble).toHaveCSS("background-color", "rgb(28, 28, 28)");
  expect((await bubble.boundingBox())?.height).toBe(36);

  await chat.button("Settings").click();
  await page.getByRole("radio", { name: "Bot colour" }).check();
  await expect(bubble).not.toHaveCSS("background-color", "rgb(28, 28, 28)");
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.getByRole("radio", { name: "繁體中文" }).check();
  await expect(page.getByRole("dialog", { name: "設定" })).toBeVisible();
  await page.reload();
  await expect(chat.box).toHaveAccessibleName("傳訊息給 Scout");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test.describe("on a phone set to Chinese", () => {
  test.use({ locale: "zh-TW", viewport: { width: 390, height: 760 } });

  test("the list and the chat are separate screens", async ({ page, team }) => {
    const chat = new ChatPage(page);
    await page.goto(await team.run("url"));
    await expect(chat.sidebar).toContainText("主要 Bot");
    await expect(chat.box).toBeHidden();
    await chat.button(/^Scout/).click();
    await expect(chat.box).toBeVisible();
    await expect(chat.sidebar).toBeHidden();
    await chat.button("返回").click();
    await expect(chat.sidebar).toBeVisible();
  });
});
