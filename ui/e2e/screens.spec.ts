import { existsSync, readFileSync } from "node:fs";
import { checkAccess } from "./axe";
import { ChatPage, expect } from "./fixtures";
import { test } from "./native-desktop";
import { pointAt } from "./site";

test("the person types on the bot's screen, and is warned while a bot has theirs", async ({
  page,
  model,
  team,
  desktop,
}) => {
  // The engine's idea of the person's screen is one that this test has started.
  await team.kill();
  await team.start({
    DISPLAY: desktop.env.DISPLAY ?? "",
    WAYLAND_DISPLAY: "",
    XDG_SESSION_TYPE: "x11",
  });
  await team.run("set", "local-execution", "true");
  const chat = new ChatPage(page);
  const popup = page.getByRole("alertdialog");
  const allow = popup.getByRole("button", { name: "Allow once" });
  const large = page.getByRole("dialog", { name: "Scout’s screen" });
  const events = await team.file("Scout", "events");
  const recorded = () => expect.poll(() => existsSync(events) && readFileSync(events, "utf8"));

  await page.goto(await team.run("url"));
  await chat.send("Open a program");
  (await model.next()).call("computer_use_screenshot", { computer: "bot" });
  const command = "stdbuf -oL xev -geometry 1200x740 > events";
  (await model.next()).call("shell", { command, wait_seconds: 0 });
  const started = await model.next();
  await recorded().toEqual(expect.stringContaining("Expose"));
  await page.getByRole("region", { name: "Live view" }).getByText("Take over").click();
  await expect(large).toContainText("the bot will see whatever stays on the screen");
  await expect(large.locator("canvas")).toBeVisible();
  await page.mouse.click(...(await pointAt(large.locator("canvas"), [0.5, 0.5])));
  await recorded().toEqual(expect.stringContaining("ButtonRelease"));
  await page.keyboard.type("Q");
  await recorded().toEqual(expect.stringContaining("keysym 0x51, Q"));
  await page.keyboard.insertText("好");
  await recorded().toEqual(expect.stringContaining("U597D"));
  await checkAccess(page, "the bot's screen");
  await large.getByRole("button", { name: "Hand back" }).click();

  started.call("computer_use_screenshot", { computer: "host" });
  await expect(popup).toHaveAccessibleName("Allow Scout to see your screen? Your computer");
  await expect(allow).toBeEnabled();
  await checkAccess(page, "see the screen");
  await allow.click();
  (await model.next()).call("computer_use_mouse_move", { computer: "host", x: 20, y: 20 });
  await expect(popup).toContainText("whatever you could at the keyboard");
  await expect(allow).toBeEnabled();
  await checkAccess(page, "control the screen");
  await allow.click();
  await model.next();

  const banner = page.getByRole("status").filter({ hasText: "is using your mouse and keyboard" });
  await chat.button(/^Look at screen Your computer/).click();
  await expect(chat.log).toContainText("Not saved.");
  await chat.send("Allow everything");
  await expect(page.getByRole("alert")).toContainText("Stop the bot first");
  await expect(chat.box).toHaveValue("Allow everything");
  await checkAccess(page, "screen held");
  await banner.getByRole("button", { name: "Stop" }).click();
  await expect(banner).toBeHidden();
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(chat.box).toHaveValue("Allow everything");
});
