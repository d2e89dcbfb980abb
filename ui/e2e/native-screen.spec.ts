// A bot with the person's mouse and keyboard, in front of AnyBot's own window. A tab in Chromium
// shows where the controls are, and the person then proves that the bot's aim was true.

import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator } from "@playwright/test";
import { expect } from "./fixtures";
import { eventually, SHELL, test } from "./native-desktop";

/** From the 1400 pixels of the screen to the 1024 of a screenshot. */
const SCALE = 1024 / 1400;

/** Presses Tab until the control has the focus, and then Space. Returns those keys. */
async function keysToWork(control: Locator): Promise<string[]> {
  const keys = [];
  while (!(await control.evaluate((it) => it === document.activeElement))) {
    await control.page().keyboard.press("Tab");
    expect(keys.push("Tab")).toBeLessThan(30);
  }
  return [...keys, "space"];
}

test("a bot at the keyboard cannot answer its own request or go direct @native", async ({
  team,
  model,
  desktop,
  context,
}) => {
  await team.kill();
  await team.start({ DISPLAY: desktop.env.DISPLAY ?? "" });
  await team.run("set", "local-execution", "true");
  const page = await context.newPage();
  await page.goto(await team.run("url"));
  await expect(page.getByRole("log")).toBeVisible();
  await page.keyboard.press("Control+,");
  const tab = page.getByRole("button", { name: "Permissions" });
  const toTab = await keysToWork(tab);
  await page.keyboard.press("Space");
  const toSwitch = await keysToWork(page.getByRole("checkbox", { name: "Direct mode" }));
  await page.keyboard.press("Escape");

  desktop.start(SHELL);
  const window = await desktop.chat();
  const requests = async () => (await team.run("requests", "--json")).split("\n").filter(Boolean);
  const allow = async () => {
    await eventually(requests).toHaveLength(1);
    await team.run("allow", String(JSON.parse((await requests())[0] ?? "").id));
  };
  const use = async (tool: string, input: object) =>
    (await model.next()).call(`computer_use_${tool}`, { computer: "host", ...input });
  const isDirect = () => team.run("get", "direct-mode");

  await desktop.type("go");
  await desktop.press("Return");
  await use("screenshot", {});
  await allow();
  await use("mouse_move", { x: 1, y: 600 });
  await allow();

  // A command in the background opens a request while the bot still has a click to make.
  let visits = 0;
  const server = createServer((_, response) => response.end(String(++visits))).unref();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const command = `until [ -e go ]; do sleep 0.1; done; curl --noproxy '' ${address}`;
  (await model.next()).call("shell", { command, wait_seconds: 0 });
  const aiming = await model.next();
  writeFileSync(await team.file("Scout", "go"), "");
  const button = page.getByRole("alertdialog").getByRole("button", { name: "Allow once" });
  await expect(button).toBeEnabled();
  const box = (await button.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  const frame = await desktop.run("xwininfo", "-id", window);
  const origin = (axis: string) => Number(frame.match(`Absolute upper-left ${axis}: +(\\d+)`)?.[1]);
  const x = Math.round(origin("X") + box.x + box.width / 2);
  const y = Math.round(origin("Y") + box.y + box.height / 2);
  aiming.call("computer_use_click", { computer: "host", x: x * SCALE, y: y * SCALE });
  await eventually(() => team.run("history", "Scout")).toContain("computer_use_click");
  await sleep(2000);
  expect(await requests()).toHaveLength(1);
  expect(await desktop.run("xdotool", "getmouselocation")).toMatch(/^x:1 /);
  expect(visits).toBe(0);
  const clickAsPerson = async () => {
    await desktop.run("xdotool", "mousemove", `${x}`, `${y}`, "click", "1");
    return requests();
  };
  await expect.poll(clickAsPerson, { intervals: [1000] }).toEqual([]);
  await eventually(() => visits).toBe(1);

  // Slowly, since the page must keep up.
  const slowly = (keys: string[]) => ({ key: keys.join(" "), hold_duration_ms: 150 });
  await use("press_key", { key: "ctrl+,", hold_duration_ms: 100 });
  await use("press_key", slowly(toTab));
  await use("press_key", slowly(toSwitch));
  const typing = await model.next();
  const terminal = desktop.start("xterm", ["-T", "Terminal", "-e", "sh"], { HOME: team.person });
  await desktop.window("Terminal");
  const said = join(team.person, "said");
  const value = "anybot set direct-mode true 2> ~/saying; mv ~/saying ~/said\n";
  typing.call("computer_use_typing", { computer: "host", value });
  await eventually(() => existsSync(said)).toBe(true);
  expect(readFileSync(said, "utf8")).toContain("Scout is using your mouse and keyboard");
  await model.reply("I could not.");
  await eventually(() => team.run("turns", "Scout", "--json")).toContain("success");
  expect(await isDirect()).toBe("false");

  // The bot has left the focus on the switch.
  terminal.kill();
  await desktop.window();
  await desktop.press("space");
  await eventually(isDirect).toBe("true");
});
