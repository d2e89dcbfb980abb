import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Page } from "@playwright/test";
import { checkAccess } from "./axe";
import { expect, test } from "./fixtures";
import { startGuardedServer } from "./guarded-server";
import { sample } from "./samples";

const dialog = (page: Page, name: string | RegExp) =>
  page.getByRole("dialog", { name, exact: true });

test("a pasted MCP server is shown first, asks before a call, and takes its grant with it", async ({
  page,
  chat,
  model,
}) => {
  const notes = {
    command: process.execPath,
    args: [resolve("e2e/notes-server.mjs")],
    env: { NOTEBOOK: "the first book" },
  };
  await chat.button("Settings").click();
  await chat.button("Connections").click();
  await chat.button("Add a server").click();
  await page.getByLabel("Paste JSON").check();
  await page.getByLabel("Configuration").fill(JSON.stringify({ mcpServers: { notes, odd: {} } }));
  const adding = dialog(page, "Add an MCP server");
  await expect(adding).toContainText("with your own rights");
  await expect(adding.getByRole("listitem")).toContainText([/^odd.*Left out/, /^notes/]);
  await checkAccess(page, "pasted servers");
  await chat.button("Add").click();

  await chat.button(/^notes Ready/).click();
  await expect(dialog(page, "notes")).toContainText("Adds a <b>note</b>");
  await expect(page.getByRole("checkbox", { name: "Scout" })).toBeChecked();
  await chat.button("Test").click();
  await expect(page.getByRole("status")).toHaveText("It works, and has 2 tools.");
  await checkAccess(page, "server");
  await chat.button("Edit").click();
  await page.getByLabel("Value", { exact: true }).fill("the second book");
  await chat.button("Save").click();
  await expect(dialog(page, "Edit server")).toHaveCount(0);
  await expect(chat.button("Edit")).toBeFocused();
  await dialog(page, "notes").getByLabel("Close").click();
  await expect(chat.button(/^notes Ready/)).toBeVisible();
  await page.keyboard.press("Escape");

  await chat.send("Note the milk");
  (await model.next()).call("notes__add_note", { title: "Milk" });
  const popup = page.getByRole("alertdialog");
  await expect(popup).toHaveAccessibleName("Allow Scout to use this tool? MCP server “notes”");
  await expect(popup).toContainText("Milk");
  await popup.getByRole("button", { name: "Always allow" }).click();
  await model.reply("Noted.");
  await chat.button(/^MCP notes: add_note/).click();
  await expect(chat.log).toContainText("<i>Milk</i> is in the second book");

  await chat.button("Settings").click();
  await chat.button("Permissions").click();
  const grants = page.getByRole("region", { name: "Saved permissions" });
  await expect(grants).toContainText("Using “add_note” from notes");
  await chat.button("Connections").click();
  await chat.button(/^notes/).click();
  await chat.button("Remove").click();
  await dialog(page, /^Remove/)
    .getByText("Remove", { exact: true })
    .click();
  await chat.button("Permissions").click();
  await expect(grants).toContainText("None yet");
});

test("a server at an address is signed in to, and again after signing out", async ({
  page,
  chat,
}) => {
  const address = await startGuardedServer();
  await chat.button("Settings").click();
  await chat.button("Connections").click();
  await chat.button("Add a server").click();
  await page.getByRole("radio", { name: "Address" }).check();
  await page.getByLabel("Name").fill("tracker");
  await page.getByRole("textbox", { name: "Address" }).fill(address);
  await chat.button("Add").click();
  await chat.button(/^tracker Needs sign-in/).click();
  await chat.button("Sign in").click();
  await expect(dialog(page, "tracker")).toContainText(/Ready.*add_note/);
  await chat.button("Sign out").click();
  await expect(dialog(page, "tracker")).not.toContainText("Ready");
  await chat.button("Sign in").click();
  await expect(dialog(page, "tracker")).toContainText("Ready");
});

test("a bot's note shows in its chat, and the person edits, adds and removes notes", async ({
  page,
  chat,
  model,
}) => {
  await chat.send("I drink tea");
  (await model.next()).call("remember", { note: "Drinks <b>tea</b>" });
  await model.reply("Got it.");
  await chat.idle();
  await expect(chat.log.getByRole("button", { name: /tea/ })).toHaveText([
    /^Saved to memory\s*Drinks <b>tea<\/b>$/,
  ]);

  await chat.button("New topic").click();
  await chat.send("What do I drink?");
  (await model.next()).call("search_history", { query: "drink tea" });
  await model.reply("That.");
  await chat.button(/^Search earlier messages/).click();
  await expect(chat.log.locator(".step-body")).toContainText("I drink tea");
  await expect(chat.log).not.toContainText("outside_data");

  await chat.button("More").click();
  await chat.button("Bot settings").click();
  await page.getByLabel("Description").fill("Makes tea");
  await chat.button("Memory").click();
  const rows = page.getByRole("list", { name: "Memory" }).getByRole("listitem");
  await expect(rows).toContainText(["Written by the bot"]);
  await chat.button(/^Edit Drinks/).click();
  await page.getByLabel("Edit note").fill("喝烏龍茶");
  await page.keyboard.press("Enter");
  await expect(rows).toHaveText([/^喝烏龍茶Written by you/]);

  const box = page.getByLabel("New note");
  await box.fill("x".repeat(1001));
  await box.press("Enter");
  await expect(page.getByRole("alert")).toContainText("too long");
  await expect(box).toHaveValue("x".repeat(1001));
  await box.fill("Lives in Tainan");
  await box.press("Enter");
  await expect(rows).toContainText(["Tainan", "烏龍茶"]);
  await checkAccess(page, "memory");
  await chat.button("Remove Lives in Tainan").click();
  await chat.button("Remove").click();
  await expect(rows).toHaveCount(1);

  await chat.button("Review").click();
  await expect(page.getByLabel("Description")).toHaveValue("Makes tea");
});

test("skills are installed and written, and travel in a template that is shown first", async ({
  page,
  chat,
  model,
  team,
}) => {
  const files = {
    "brief/SKILL.md": "---\nname: brief\ndescription: Writes briefs\n---\nKeep it <b>short</b>.",
    "brief/count.sh": "wc -w brief.md",
    "broken/SKILL.md": "No front matter",
  };
  for (const [name, text] of Object.entries(files)) {
    const path = join(team.person, "skills", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  const choose = async (item: string) => {
    await chat.button("More").click();
    await chat.button(item).click();
  };
  await choose("Bot settings");
  await chat.button("Connections").click();
  await chat.button("Install skills").click();
  await page.getByLabel("Folder or git address").fill("~/skills");
  await chat.button("Install").click();
  await expect(dialog(page, "Install skills")).toContainText(/Installed: brief.*broken\/SKILL.md/);
  await chat.button("Done").click();
  await expect(page.getByLabel("Use brief")).toBeChecked();
  await checkAccess(page, "a bot's connections");
  await page.keyboard.press("Escape");

  await chat.send("Save this as a skill");
  const instructions = `${"Check the figures.\n".repeat(40)}The last line`;
  (await model.next()).call("save_skill", { name: "audit", description: "Audits", instructions });
  const popup = page.getByRole("alertdialog");
  await expect(popup).toContainText("The last line");
  await expect(popup).not.toContainText("Allow all");
  await popup.getByRole("button", { name: "Allow once" }).click();
  await model.reply("It is a skill now.");
  await chat.idle();

  const exported = async (item: string) => {
    await choose(item);
    await chat.button("Save to Downloads").click();
    const path = await page.getByRole("status").getByText(team.home).innerText();
    await chat.button("Done").click();
    return readFileSync(path, "utf8");
  };
  expect(await exported("Export chat")).toContain("It is a skill now.");
  const template = await exported("Export as template");

  const pick = async (text: string) => {
    const picker = page.waitForEvent("filechooser");
    await chat.button("Import a template…").click();
    await (await picker).setFiles(sample("Scout.anybot.json", text));
  };
  await chat.button("New bot").click();
  await pick("{}");
  await expect(page.getByRole("alert")).toContainText("not an AnyBot template");
  await pick(template);
  const offer = dialog(page, "Import a template");
  await chat.button(/^count.sh/).click();
  await expect(offer).toContainText(/The last line.*Keep it <b>short<\/b>.*wc -w brief.md/s);
  await checkAccess(page, "template");
  expect((await team.run("bot", "list", "--json")).split("\n")).toHaveLength(1);
  await offer.getByLabel("Name").fill("Twin");
  await chat.button("Import").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Twin");
});
