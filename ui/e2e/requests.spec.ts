import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkAccess } from "./axe";
import { expect, test } from "./fixtures";

test("a request cannot be answered by accident, waits when put off, and its step then goes on", async ({
  page,
  chat,
  model,
  team,
}) => {
  const site = join(team.person, "site");
  mkdirSync(site);
  const popup = page.getByRole("alertdialog");
  const answer = (name: string) => popup.getByRole("button", { name, exact: true });
  await chat.send("Make the page");
  const step = await model.next();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", {
    text: "ㄗㄞ",
    selectionStart: 2,
    selectionEnd: 2,
  });
  step.call("shell", { computer: "host", cwd: site, command: "touch a.html # \u202egnp" });
  await expect(chat.log.getByRole("button", { name: "Allow once" })).toBeEnabled();
  await expect(chat.box).toBeFocused();
  await page.keyboard.insertText("再加");

  await expect(popup).toHaveAccessibleName(/^Allow Scout to run tasks on your computer\?/);
  await page.keyboard.type(" a logo\n");
  await expect(popup).toBeFocused();
  await expect(answer("Allow once")).toBeEnabled();
  await checkAccess(page, "may it use the computer");
  await page.keyboard.press("Escape");
  await expect(popup).toBeHidden();
  await expect(chat.box).toBeFocused();
  await expect(chat.box).toHaveValue("再加 a logo");
  await expect(chat.sidebar).toContainText("Needs your approval");
  await expect(chat.button(/^Run touch/)).toContainText("Waiting for permission");
  await checkAccess(page, "request card");

  // Clicks the next request's button the moment that it is drawn, and then holds it down.
  await page.evaluate(() =>
    new MutationObserver((_, observer) => {
      const button = document.querySelector<HTMLElement>("dialog:has(.exhibit) .primary");
      if (!button) return;
      observer.disconnect();
      button.click();
      button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    }).observe(document.body, { childList: true, subtree: true }),
  );
  await chat.button("Needs your approval").click();
  await answer("Always allow on this computer").click();
  await expect(popup).toContainText("touch a.html # U+202Egnp");
  await expect(popup).toContainText(`Runs in${site}May change${site}`);
  await expect(answer("Allow once")).toBeEnabled();
  await answer("Allow once").dispatchEvent("click");
  await checkAccess(page, "command");
  expect(existsSync(join(site, "a.html"))).toBe(false);
  await answer("Allow once").click();

  const style = { computer: "host", path: join(site, "a.css"), content: "p {\n  color: red;\n}\n" };
  (await model.next()).call("write_file", style);
  expect(existsSync(join(site, "a.html"))).toBe(true);
  await expect(popup).toContainText("+  color: red;");
  await popup.getByRole("textbox").fill("Not red");
  await expect(answer("Deny")).toBeEnabled();
  await checkAccess(page, "change");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  expect(JSON.stringify((await model.reply("Left it.")).body)).toContain("Not red");
  await chat.idle();
  await expect(chat.button(/^Denied Not red/)).toBeVisible();
  await expect(chat.button("Needs your approval")).toBeHidden();
  await expect(chat.log.getByRole("listitem")).toHaveText(/^a.htmlCreated · Your computer/);
  await expect(chat.button("Open")).toBeHidden();
  await checkAccess(page, "answered requests");
});

test("requests queue over a dialog, close when ended elsewhere, and can start direct mode", async ({
  page,
  chat,
  model,
  team,
}) => {
  const popup = page.getByRole("alertdialog");
  await team.addBot("Quill");
  await chat.button("More").click();
  await chat.button("Bot settings").click();
  await page.getByLabel("Computer tools").uncheck();
  await page.getByLabel("Default computer").selectOption("Your computer");
  await checkAccess(page, "bot's computer settings");
  await chat.button("Save").click();
  await chat.send("Write it down");
  const scouts = await model.next();
  await chat.button("Settings").click();

  const stopped = team.run("send", "Quill", "Look around").catch(() => {});
  (await model.next()).call("shell", { computer: "host", command: "ls" });
  await expect(popup).toContainText("Allow Quill");
  const note = join(team.person, "notes", "today.txt");
  scouts.call("write_file", { path: note, content: "Noted\n" });
  await expect(popup).toContainText("1 more");
  await team.run("stop", "Quill");
  await stopped;
  await expect(popup).toContainText("Allow Scout to use computer tools?Your computer");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog", { name: "Settings" })).toBeVisible();
  await chat.button("Close").click();

  await chat.log.getByRole("button", { name: /^⚡/ }).click();
  await model.reply("Noted.");
  expect(readFileSync(note, "utf8")).toBe("Noted\n");
  await expect(chat.log).toContainText("Direct mode: allowed automatically");
});

test("Permissions lists rules, grants and decisions, and an administrator's lock holds", async ({
  page,
  chat,
  model,
  team,
}) => {
  const popup = page.getByRole("alertdialog");
  const section = (name: string) => page.getByRole("region", { name, exact: true });
  const site = join(team.person, "site");
  const write = (name: string) => ({ computer: "host", path: join(site, name), content: "x" });
  mkdirSync(site);
  await chat.send("Write two files");
  await chat.button("Settings").click();
  await chat.button("Computers").click();
  await page.getByLabel("Run on this computer").check();
  await chat.button("Permissions").click();

  await section("Allow without asking").getByRole("textbox").fill("Running tests");
  await page.keyboard.press("Enter");
  await expect(section("Allow without asking").getByRole("textbox")).toBeEmpty();
  await chat.button("Edit Running tests").click();
  await page.keyboard.type(" and linters\n");
  await expect(section("Allow without asking").getByRole("listitem")).toHaveText([
    "Running tests and linters",
  ]);
  await chat.button("Remove Deleting files or folders").click();
  await expect(section("Always ask").getByRole("listitem")).toHaveCount(3);
  await checkAccess(page, "rules");
  await chat.button("Restore the built-in rules").click();
  await expect(section("Always ask").getByRole("listitem")).toHaveCount(4);

  (await model.next()).call("write_file", write("a"));
  await expect(popup).toContainText(`Changing files in ${site}`);
  await popup.getByRole("button", { name: "Always allow" }).click();
  const second = await model.next();
  await page.getByLabel(`Changing files in ${site}`).selectOption("Never");
  await expect(page.getByLabel(`Changing files in ${site}`)).toHaveValue("never");
  second.call("write_file", write("b"));
  const third = await model.next();
  expect(existsSync(join(site, "b"))).toBe(false);
  await chat.button("Close").click();
  await expect(chat.log).toContainText(`Set to Never: Changing files in ${site}`);

  mkdirSync(join(team.person, ".anybot"), { recursive: true });
  writeFileSync(join(team.person, ".anybot", "policy.json"), '{"AllowDirectMode": false}');
  await chat.button("Settings").click();
  await chat.button("Permissions").click();
  await expect(page.getByLabel(/Direct mode.*🔒 Set by your administrator/)).toBeDisabled();
  await expect(section("Log").getByRole("listitem")).toHaveText([/Set to Never/, /Allowed by you/]);
  await section("Log").scrollIntoViewIfNeeded();
  await checkAccess(page, "grants and log");
  await chat.button("Revoke").click();
  await expect(section("Saved permissions")).toContainText("None yet");
  third.call("write_file", write("c"));
  await expect(popup.getByRole("button", { name: "Allow once" })).toBeEnabled();
  await expect(popup).not.toContainText("⚡");
});
