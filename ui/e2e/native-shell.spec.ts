import { once } from "node:events";
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "./engine";
import { expect } from "./fixtures";
import { eventually, expectExit, hasWebProcess, SHELL, test } from "./native-desktop";

const isRunning = (engine: Engine) =>
  engine.run("status", "--no-start").then(
    () => true,
    () => false,
  );

test("a second start raises the first window, and a crash blocks nothing @native", async ({
  team,
  desktop,
}) => {
  const first = desktop.start(SHELL);
  const window = await desktop.window();
  await desktop.run("xdotool", "windowminimize", "--sync", window);
  await expectExit(desktop.start(SHELL), 0);
  expect(await desktop.window()).toBe(window);

  first.kill("SIGKILL");
  await eventually(() => desktop.windows()).toEqual([]);
  const next = desktop.start(SHELL);
  // The window shows a moment before its keys are bound.
  await desktop.chat();

  await desktop.press("ctrl+q");
  await expectExit(next, 0);
  expect(await isRunning(team), "Quit ends the engine too").toBe(false);
});

test("the size is remembered, and with no tray closing ends only the shell @native", async ({
  team,
  desktop,
}) => {
  const file = join(team.home, "window.json");
  writeFileSync(file, '{"width":90');
  const first = desktop.start(SHELL);
  let window = await desktop.window();
  expect(await desktop.size(window)).toBe("1080x760");
  await desktop.run("xdotool", "windowsize", window, "300", "600");
  await eventually(() => desktop.size(window)).toBe("664x600");
  await eventually(() => readFileSync(file, "utf8")).toContain("664");
  await desktop.run("wmctrl", "-ir", window, "-b", "add,maximized_vert,maximized_horz");
  await eventually(() => readFileSync(file, "utf8")).toContain("true");
  await desktop.run("wmctrl", "-ic", window);
  await expectExit(first, 0);
  expect(await isRunning(team)).toBe(true);

  desktop.start(SHELL);
  window = await desktop.window();
  await eventually(() => desktop.size(window)).toMatch(/^1400x/);
  await desktop.run("wmctrl", "-ir", window, "-b", "remove,maximized_vert,maximized_horz");
  await eventually(() => desktop.size(window)).toBe("664x600");
});

test("the editing keys work, and the window follows an engine that moves @native", async ({
  team,
  model,
  desktop,
}) => {
  desktop.start(SHELL);
  await desktop.chat();
  await desktop.type("echo");
  await desktop.press("ctrl+a", "ctrl+c");
  await eventually(() => desktop.clipboard()).toBe("echo");
  await desktop.press("End", "ctrl+v", "ctrl+v", "ctrl+v");
  await desktop.press("ctrl+z", "ctrl+z", "ctrl+shift+z", "Return");
  expect((await model.reply("Heard.")).body.messages.at(-1)).toMatchObject({
    content: expect.stringMatching(/(^|\W)echoechoecho$/),
  });

  const { port } = new URL(await team.run("url"));
  await team.run("quit");
  const squatter = createServer((socket) => socket.destroy()).listen(Number(port), "127.0.0.1");
  await once(squatter, "listening");
  await team.start();
  squatter.close();
  const keepAsking = async () => {
    await desktop.type("again");
    await desktop.press("Return");
    return team.run("history", "Scout");
  };
  await expect.poll(keepAsking, { intervals: [1000] }).toContain("again");
});

test("a dropped file and a pasted picture reach the bot's computer @native", async ({
  team,
  model,
  desktop,
}) => {
  const [notes, picture] = [
    join(team.home, "notes.txt"),
    resolve("../crates/desktop/icons/icon.png"),
  ];
  writeFileSync(notes, "Buy tea");
  const folder = await team.run("bot", "dir", "Scout");
  // Enter does nothing until the file is in the message box.
  const expectSent = async (name: string, content: RegExp) => {
    const sendAndLook = async () => {
      await desktop.press("Return");
      const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
      const path = paths.find((path) => path.endsWith(name));
      return path ? readFileSync(join(folder, path), "latin1") : "";
    };
    await expect.poll(sendAndLook, { intervals: [500] }).toMatch(content);
    expect(JSON.stringify((await model.reply("Thanks.")).body.messages.at(-1))).toContain(name);
  };
  desktop.start(SHELL);
  const window = await desktop.chat();
  await desktop.drag(notes);
  await desktop.run("xdotool", "mouseup", "1", "windowactivate", "--sync", window);
  await expectSent("notes.txt", /^Buy tea$/);

  await desktop.copyPicture(picture);
  await desktop.press("ctrl+v");
  await expectSent("image.png", /^.PNG/);
});

test("the tray follows the bots, and outlives the window and the engine @native", async ({
  team,
  model,
  desktop,
}) => {
  await team.addBot("R_&_D");
  const panel = await desktop.addPanel();
  const icons = new Set<string | undefined>();
  const expectState = async (state: string, ...bots: string[]) => {
    await eventually(() => panel.shown).toMatchObject({
      tooltip: `AnyBot — ${state}`,
      menu: ["Open AnyBot", ...bots, "Restart AnyBot", "Quit AnyBot"],
    });
    icons.add(panel.shown?.icon);
  };
  const shell = desktop.start(SHELL);
  await desktop.chat();
  await expectState("Idle", "Scout", "R__&__D");
  expect(hasWebProcess(shell)).toBe(true);
  await desktop.press("ctrl+w");
  await eventually(() => hasWebProcess(shell), "the web view's process").toBe(false);
  expect(await desktop.windows()).toEqual([]);

  // A command that stayed for the reply would mark it as read.
  const sendAndLeave = async (message: string) => {
    const command = desktop.start("anybot", ["send", "Scout", message]);
    const exchange = await model.next();
    command.kill("SIGKILL");
    await once(command, "exit");
    return exchange;
  };
  const greeting = await sendAndLeave("Hello");
  await expectState("Working", "Scout — Working", "R__&__D");
  greeting.say("Hello.").end();
  await expectState("Unread", "Scout — Unread", "R__&__D");
  (await sendAndLeave("Again")).refuse(401, "Incorrect API key provided");
  await expectState("Failed", "Scout — Failed", "R__&__D");

  await team.run("quit");
  await expectState("Not running", "Not running");
  expect(icons.size).toBe(5);
  // Longer than the shell's one retry.
  await sleep(1500);
  expect(await isRunning(team), "the shell leaves a stopped engine alone").toBe(false);
  await team.start();
  await team.run("set", "language", "zh-TW");
  await eventually(() => panel.shown?.menu).toContain("Scout（失敗）");

  panel.choose("R__&__D");
  await desktop.chat();
  await desktop.type("Which");
  await desktop.press("Return");
  await eventually(() => team.run("history", "R_&_D")).toContain("Which");

  await desktop.press("ctrl+w");
  await eventually(() => desktop.windows()).toEqual([]);
  panel.clickIcon();
  await desktop.window();
  panel.choose("結束 AnyBot");
  await expectExit(shell, 0);
  expect(await isRunning(team)).toBe(false);
});

test("a request asks for attention while the window is not in front @native", async ({
  team,
  model,
  desktop,
}) => {
  await team.run("bot", "set", "Scout", "--computer-tools", "false");
  const panel = await desktop.addPanel();
  desktop.start(SHELL);
  const window = await desktop.chat();
  const isUrgent = async () =>
    (await desktop.run("xprop", "-id", window, "WM_HINTS")).includes("urgency");
  const askFromBehind = async () => {
    await desktop.run("xdotool", "windowminimize", "--sync", window);
    expect(await isUrgent()).toBe(false);
    const sending = desktop.start("anybot", ["send", "Scout", "Look around"]);
    (await model.next()).call("shell", { command: "ls" });
    await eventually(isUrgent, "the urgency hint").toBe(true);
    return sending;
  };

  const sending = await askFromBehind();
  await eventually(() => panel.shown).toMatchObject({
    tooltip: "AnyBot — Needs your approval",
    menu: ["Open AnyBot", "Scout — Needs your approval", "Restart AnyBot", "Quit AnyBot"],
  });
  await team.run("stop", "Scout");
  await eventually(isUrgent, "no request is left").toBe(false);
  await expectExit(sending, 130);

  await askFromBehind();
  await desktop.run("xdotool", "windowactivate", "--sync", window);
  await eventually(isUrgent, "the window has been seen").toBe(false);
});

test("a click on a notification opens that chat, with or without a window @native", async ({
  team,
  model,
  desktop,
}) => {
  await team.addBot("Clerk");
  await team.addBot("Porter");
  // The next command starts the engine on this desktop.
  await team.run("quit");
  desktop.start("dunst", ["-config", "/dev/null"]);
  const displayed = () => desktop.run("dunstctl", "count", "displayed").catch(() => "");

  for (const bot of ["Clerk", "Porter"]) {
    await eventually(displayed).toBe("0");
    desktop.start("anybot", ["send", bot, "Hello"]);
    (await model.next()).refuse(401, "Incorrect API key provided");
    await eventually(displayed).toBe("1");
    await desktop.run("dunstctl", "action");
    const window = await desktop.chat();
    await desktop.type("Which");
    await desktop.press("Return");
    await eventually(() => team.run("history", bot)).toContain("Which");
    await model.next();
    await desktop.run("dunstctl", "close-all");
    await desktop.run("xdotool", "windowminimize", "--sync", window);
  }
});

test("an engine that cannot start is explained in a dialog @native", async ({
  engine,
  desktop,
}) => {
  const home = join(engine.home, "damaged");
  mkdirSync(home);
  writeFileSync(join(home, "anybot.db"), "This is no database. ".repeat(100));
  const shell = desktop.start(SHELL, [], { ANYBOT_HOME: home });
  const said = shell.stderr && text(shell.stderr);
  await desktop.window();
  await desktop.press("Escape");
  await expectExit(shell, 1);
  expect(await said).toMatch(/AnyBot could not start\.\n[\s\S]*database/);
});

test("a damaged database is left alone until the last copy is chosen @native", async ({
  team,
  desktop,
}) => {
  const database = join(team.home, "anybot.db");
  await team.run("quit");
  writeFileSync(database, "damaged");
  const shell = desktop.start(SHELL);
  const offer = await desktop.window();
  expect(readFileSync(database, "utf8")).toBe("damaged");
  await desktop.press("Right", "space");
  await eventually(() => desktop.windows()).not.toContain(offer);
  const summary = await desktop.window();
  await desktop.press("Escape");
  await eventually(() => desktop.windows()).not.toContain(summary);
  await desktop.chat();
  expect(await team.run("bot", "list")).toContain("Scout");
  await desktop.press("ctrl+q");
  await expectExit(shell, 0);
});

test("Restart in the tray switches the engine and the shell to what is installed @native", async ({
  team,
  desktop,
}) => {
  const panel = await desktop.addPanel();
  const installed = join(team.person, "anybot-desktop");
  symlinkSync(SHELL, installed);
  const shell = desktop.start(installed);
  await desktop.chat();
  await eventually(() => panel.shown?.tooltip).toBe("AnyBot — Idle");
  const before = await team.run("status");
  unlinkSync(installed);
  writeFileSync(installed, `#!/bin/sh\nexec '${SHELL}' "$@"\n`, { mode: 0o755 });

  panel.choose("Restart AnyBot");
  await expectExit(shell, 0);
  await desktop.chat();
  expect(await team.run("status")).not.toBe(before);
  await desktop.press("ctrl+q");
  await eventually(() => isRunning(team)).toBe(false);
});
