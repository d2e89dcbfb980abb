import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { checkAccess } from "./axe";
import type { Engine } from "./engine";
import { expect, test } from "./fixtures";

const YEARLY = '{"frequency":"yearly","month":2,"monthDay":29,"time":"04:00"}';

const addRoutine = (engine: Engine, bot: string, name: string) =>
  engine.run("routine", "add", bot, "--name", name, "--prompt", "Look", "--schedule", YEARLY);
const panelOf = (page: Page, bot: string) =>
  page.getByRole("dialog", { name: `${bot}’s routines` });

test("a routine is made in the editor, fails visibly, and is found in the chat", async ({
  page,
  chat,
  model,
  team,
}) => {
  const panel = panelOf(page, "Scout");
  await chat.button("Routines").click();
  await checkAccess(page, "no routines");
  await chat.button("New routine").click();
  const editor = page.getByRole("dialog", { name: "New routine" });
  const preview = editor.getByRole("status");
  await editor.getByLabel("Name").fill("Report");
  await editor.getByLabel("Task").fill("Write the report");
  await editor.getByLabel("Repeat").selectOption("once");
  await editor.getByLabel("Date").fill("2020-01-01");
  await chat.button("Create").click();
  await expect(preview).toHaveText("That time has passed. Choose a later one.");
  await editor.getByLabel("Repeat").selectOption("monthly");
  await editor.getByLabel("Every").fill("0");
  await expect(preview).toHaveText("The interval takes a whole number from 1 to 120.");
  await expect(editor.getByLabel("Every")).toHaveAttribute("aria-invalid", "true");
  await editor.getByLabel("Every").fill("2");
  await editor.getByLabel("On", { exact: true }).selectOption("weekday");
  await editor.getByLabel("Which").selectOption("Last");
  await editor.getByLabel("Weekday", { exact: true }).selectOption("Friday");
  await editor.getByLabel("Time zone").selectOption("Pacific/Chatham");
  const description = "Every 2 months on the last Friday at 09:00 (Pacific/Chatham)";
  await expect(preview).toContainText(description);
  await expect(preview.getByRole("listitem")).toHaveCount(3);
  await checkAccess(page, "editor");
  await chat.button("Create").click();
  await expect(editor).toBeHidden();
  await expect(chat.button("All routines")).toBeFocused();
  expect(await team.run("routine", "list")).toContain(description);

  const runs = panel.getByRole("region", { name: "History" }).getByRole("listitem");
  await chat.button("Run now").click();
  (await model.next()).say("All is well").use(900, 100, 0.25).end();
  await expect(runs).toHaveText([/Done · Run on request.*US\$0\.25/]);
  await chat.button("Run now").click();
  (await model.next()).refuse(403, "No access to this model");
  await expect(runs).toHaveText([/Failed.*No access to this model/, /Done/]);
  await checkAccess(page, "routine");
  await runs.last().getByRole("button").click();
  await expect(panel).toBeHidden();
  await expect(chat.log.locator('[data-found="true"]')).toContainText("Report");
  await expect(chat.log).not.toContainText("Write the report");
  await expect(chat.sidebar.getByRole("img", { name: "1 routine needs attention" })).toBeVisible();

  await chat.button("1 routine needs attention").click();
  await panel.getByRole("checkbox", { name: "Keep “Report” on" }).click();
  await panel.getByRole("button", { name: /^Report Paused/ }).click();
  await chat.button("Remove").click();
  await page
    .getByRole("dialog", { name: "Remove “Report”?" })
    .getByRole("button", { name: "Remove" })
    .click();
  await expect(panel).toBeFocused();
  await chat.button(/^Watch a web page/).click();
  await expect(chat.box).toBeFocused();
  await expect(chat.box).toHaveValue(/^Watch a web page/);
});

test("quiet runs fold to a line, and a routine outlives its bot", async ({
  page,
  chat,
  model,
  team,
}) => {
  await team.addBot("Quill");
  await addRoutine(team, "Quill", "Mail");
  await chat.button(/^Quill/).click();
  for (const line of [/^Mail Nothing to report/, /^Mail 2 runs with nothing to report/]) {
    await Promise.all([team.run("routine", "run", "Mail"), model.reply("NOTHING_TO_REPORT")]);
    await expect(chat.button(line)).toBeVisible();
  }
  await expect(chat.button("Routine: Mail")).toHaveCount(0);
  await chat.button(/^Mail 2 runs/).click();
  await expect(chat.button("Routine: Mail")).toHaveCount(2);
  await expect(chat.log).not.toContainText("NOTHING_TO_REPORT");

  await team.run("bot", "remove", "Quill");
  await chat.button("1 routine has no bot").click();
  await chat.button(/^Mail Failing/).click();
  await checkAccess(page, "routine without a bot");
  await chat.button("Hand over").click();
  await expect(panelOf(page, "Scout").getByRole("button", { name: "Run now" })).toBeVisible();
  await expect(chat.button("1 routine has no bot")).toBeHidden();
  await team.run("bot", "remove", "Scout");
  await page.keyboard.press("Escape");
  await expect(chat.button("1 routine has no bot")).toBeInViewport();
});

test("a webhook that a bot made leads to its secret, and removing it asks first", async ({
  page,
  chat,
  model,
}) => {
  await chat.send("Tell me about deploys");
  const trigger = { type: "webhook", source: "bearer" };
  (await model.next()).call("create_routine", { name: "Deploys", prompt: "Tell me", trigger });
  await model.reply("It is set up.");
  await chat.button("Set its secret").click();
  await chat.button("Generate one").click();
  const shown = panelOf(page, "Scout").locator(".copyable code");
  await expect(shown).toHaveCount(2);
  await checkAccess(page, "webhook");
  const [address = "", secret = ""] = await shown.allTextContents();
  expect(new URL(address).hostname).toBe("127.0.0.1");
  await page.keyboard.press("Escape");
  const headers = { authorization: `Bearer ${secret}`, "content-type": "application/json" };
  expect((await fetch(address, { method: "POST", headers, body: "{}" })).ok).toBe(true);
  await model.reply("A deploy went out.");
  await expect(chat.log).toContainText("A deploy went out.");
  await chat.button("Routine: Deploys").click();
  await expect(shown).toHaveText([address]);
  await page.keyboard.press("Escape");

  await chat.send("Remove it");
  (await model.next()).call("delete_routine", { name: "Deploys" });
  const request = page.locator("dialog.ask");
  await expect(request).toContainText(
    "Allow Scout to remove this routine and its history?NameDeploys",
  );
  await request.getByRole("button", { name: "Allow once" }).click();
  await model.reply("Removed.");
  await expect(chat.button(/^Remove routine Deploys Done/)).toBeVisible();
  await expect(chat.log.locator(".routine-card")).toHaveCount(0);
});

test("a helper's work folds under its call, and both chats show a message between bots", async ({
  page,
  chat,
  model,
  team,
}) => {
  await team.addBot("Quill");
  await chat.send("Get a post written");
  (await model.next()).call("start_helper", { task: "Take notes" });
  (await model.next()).call("write_file", { path: "notes.md", content: "Facts" });
  await model.reply("The notes are saved.");
  const message = { bot: "Quill", message: "Write it up", files: ["notes.md"] };
  (await model.next()).call("message_bot", message);
  await expect(chat.log).toContainText("Waiting for Quill");
  await model.reply("Here is the post.");
  await model.reply("Quill has written it.");
  await chat.idle();
  await expect(chat.log.locator(".bubble")).toHaveText([
    "Get a post written",
    "Write it up",
    "Here is the post.",
    "Quill has written it.",
  ]);
  await expect(chat.log.locator(".step")).toHaveText([/^HelperTake notes1 stepDone/]);
  await expect(chat.log).not.toContainText("The notes are saved.");
  await chat.button(/^Helper/).click();
  await expect(chat.log).toContainText("The notes are saved.");
  await checkAccess(page, "teamwork");

  await chat.button("To Quill").click();
  await expect(chat.button("From Scout")).toBeVisible();
  await chat.button(/^Preview notes.md/).click();
  await expect(page.getByRole("dialog")).toContainText("Facts");
});

test("the window reports its focus, and holds the settings for being away", async ({
  page,
  team,
}) => {
  // A systemd user session of the test's own.
  mkdirSync(join(team.person, "systemd"));
  await team.kill();
  await team.start({ XDG_RUNTIME_DIR: team.person, XDG_CONFIG_HOME: team.person });
  const reports: boolean[] = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      const { method, params } = JSON.parse(String(payload));
      if (method === "report-focus") reports.push(params.in_front);
    }),
  );
  await page.goto(await team.run("url"));
  await expect.poll(() => reports.at(-1)).toBe(true);
  await page.evaluate(() => {
    document.hasFocus = () => false;
    dispatchEvent(new Event("blur"));
  });
  await expect.poll(() => reports.at(-1)).toBe(false);

  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByRole("checkbox", { name: /^Notifications/ }).uncheck();
  await expect.poll(() => team.run("get", "notifications")).toBe("false");
  const login = page.getByRole("checkbox", { name: /^Start at login/ });
  await login.click();
  await expect(login).toBeChecked();
  expect(readdirSync(join(team.person, "systemd/user/default.target.wants"))).toHaveLength(1);
  await page.getByRole("button", { name: "Computers" }).click();
  await page.getByRole("textbox", { name: "Address for webhooks" }).fill("nowhere");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("The webhook address");
});
