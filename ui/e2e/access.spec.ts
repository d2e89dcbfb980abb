import type { Locator } from "@playwright/test";
import { checkAccess } from "./axe";
import { ChatPage, expect, test } from "./fixtures";
import { tour } from "./tour";

test("axe finds nothing serious on any screen, in either theme", async ({
  page,
  engine,
  model,
}) => {
  await tour({ page, engine, model }, (screen) => checkAccess(page, screen));
});

test("the keyboard alone goes from the first run to a file, a search and the settings", async ({
  page,
  engine,
  model,
}) => {
  const chat = new ChatPage(page);
  const { keyboard } = page;
  async function reach(control: Locator, key = "Tab") {
    await expect(control).toBeVisible();
    for (let presses = 0; presses < 40; presses++) {
      if (await control.evaluate((element) => element === document.activeElement)) break;
      await keyboard.press(key);
    }
    await expect(control).toBeFocused();
  }
  async function press(control: Locator, key?: string) {
    await reach(control, key);
    await keyboard.press("Enter");
  }

  await page.goto(await engine.run("url"));
  await reach(page.getByRole("radio", { name: "xAI" }));
  await reach(page.getByRole("radio", { name: /^Custom/ }), "ArrowRight");
  await reach(page.getByLabel("Address"));
  await keyboard.insertText(model.address);
  await keyboard.press("Enter");
  await expect(page.getByLabel("Name")).toBeFocused();
  await keyboard.press("Enter");

  await expect(chat.box).toBeFocused();
  await keyboard.type("Write a note\n");
  (await model.next()).call("write_file", { path: "note.txt", content: "Noted" });
  await model.reply("Written.");
  await press(chat.button(/^Preview note.txt/), "Shift+Tab");
  await expect(page.getByRole("dialog")).toContainText("Noted");
  await keyboard.press("Escape");
  await expect(chat.button(/^Preview note.txt/)).toBeFocused();
  await press(chat.button(/^Write note/), "Shift+Tab");
  await expect(chat.log).toContainText("+Noted");

  await keyboard.press("ControlOrMeta+n");
  await keyboard.type("Quill");
  await reach(page.getByLabel("Model", { exact: true }));
  await keyboard.type("atlas-mini\n");
  await expect(chat.box).toHaveAccessibleName("Message Quill");
  await press(chat.button("More"), "Shift+Tab");
  await reach(chat.button("Bot settings"));
  await press(chat.button("Pin"), "ArrowDown");
  await expect(chat.sidebar.getByRole("region", { name: "Pinned" })).toContainText("Quill");
  await press(chat.button("More"));
  await press(chat.button("Unpin"));
  await expect(chat.sidebar.getByRole("region", { name: "Bots" })).toContainText("Quill");

  await keyboard.press("ControlOrMeta+k");
  await keyboard.type("written");
  await press(chat.button(/Written\.$/), "ArrowDown");
  await expect(chat.log).toContainText("Written.");
  await press(chat.button("Settings"));
  await press(chat.button("Usage"));
  await expect(page.getByRole("table", { name: "By bot" })).toBeVisible();
});
