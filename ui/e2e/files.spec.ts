import { existsSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { ONE_PIXEL_PNG, sample } from "./samples";

/** Drags real paths in from outside the browser. */
async function drag(page: Page, ...files: string[]) {
  const devtools = await page.context().newCDPSession(page);
  const at = { x: 600, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
  await devtools.send("Input.dispatchDragEvent", { type: "dragEnter", ...at });
  await devtools.send("Input.dispatchDragEvent", { type: "dragOver", ...at });
  await expect(page.getByText("Drop files to send them to Scout")).toBeVisible();
  await devtools.send("Input.dispatchDragEvent", { type: "drop", ...at });
}

test("files are picked, dropped and pasted, and reach the bot only on Send", async ({
  page,
  chat,
  model,
  team,
}) => {
  const markup = "<img src=x>報表.csv";
  await chat.attach(sample(markup, "a,b\n"), sample("unwanted.txt"));
  writeFileSync(join(team.home, "dot.png"), ONE_PIXEL_PNG);
  await drag(page, join(team.home, "dot.png"));
  await chat.box.evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(["pasted"], "pasted.txt"));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await chat.button("Remove unwanted.txt").click();
  await expect(chat.chips).toHaveCount(3);
  const folder = await team.file("Scout", "attachments");
  expect(existsSync(folder)).toBe(false);

  await page.keyboard.press("Enter");
  const { body } = await model.reply("Three files.");
  expect(JSON.stringify(body.messages)).toContain("data:image/");
  await expect(chat.chips).toHaveCount(0);
  expect(readFileSync(join(folder, markup), "utf8")).toBe("a,b\n");
  expect(readFileSync(join(folder, "pasted.txt"), "utf8")).toBe("pasted");
  await expect(chat.log).toContainText(markup);
  await expect(chat.log.locator("img")).toHaveJSProperty("naturalWidth", 1);
  await chat.button(/^Preview dot.png/).click();
  await expect(page.getByRole("dialog").getByRole("img")).toHaveJSProperty("naturalWidth", 1);
});

test("a file that cannot be sent is refused at once, with the reason", async ({
  page,
  chat,
  team,
}) => {
  const huge = join(team.home, "huge.bin");
  writeFileSync(huge, "");
  truncateSync(huge, 100_000_001);
  await drag(page, huge);
  await expect(page.getByRole("alert")).toHaveText("“huge.bin” is too large. The limit is 100 MB.");
  mkdirSync(join(team.home, "photos"));
  await drag(page, join(team.home, "photos"));
  await expect(page.getByRole("alert")).toContainText("“photos” cannot be read");
  await expect(chat.chips).toHaveCount(0);

  await chat.attach(...Array.from({ length: 51 }, (_, number) => sample(`${number}.txt`)));
  await expect(page.getByRole("alert")).toHaveText("One message can carry up to 50 files.");
  await expect(chat.chips).toHaveCount(50);
  await expect(chat.box).toBeInViewport({ ratio: 1 });
});

test("words and files outlast a failed send, and the draft is saved on reconnecting", async ({
  page,
  chat,
  model,
  team,
}) => {
  await chat.attach(sample("notes.txt"));
  await team.kill();
  await chat.send("Read this");
  await expect(page.getByRole("alert")).toContainText("Try again when it is back");
  await expect(chat.box).toHaveValue("Read this");
  await team.start();
  await expect(page.getByRole("status")).toBeHidden();

  const other = await chat.openAnother(team);
  await expect(other.box).toHaveValue("Read this");
  await chat.button("Send").click();
  expect(JSON.stringify((await model.reply("Read.")).body)).toContain("attachments/notes.txt");
  await chat.idle();
  await other.page.reload();
  await expect(other.log).toContainText("Read.");
  await expect(other.box).toHaveValue("");
});

test("each file that a turn wrote has one card, to preview, open and show", async ({
  page,
  chat,
  model,
  team,
}) => {
  // Stands in for the desktop's opener.
  const opened = join(team.home, "opened");
  writeFileSync(join(team.home, "xdg-open"), `#!/bin/sh\necho "$1" >> '${opened}'\n`, {
    mode: 0o755,
  });
  await team.kill();
  await team.start({ PATH: `${team.home}:${process.env.PATH}` });
  await page.reload();
  const lastOpened = () =>
    existsSync(opened) && readFileSync(opened, "utf8").trim().split("\n").at(-1);

  const content = `<h1>old</h1><img src="${model.address}/beacon"><script>document.title="ran"</script>`;
  await chat.send("Make a page");
  (await model.next()).call("write_file", { path: "site/page.html", content });
  (await model.next()).call("edit_file", { path: "./site/page.html", old: "old", new: "new" });
  (await model.next()).call("write_file", { path: "notes.txt", content: "Done\n" });
  await model.reply("Made.");
  const cards = chat.log.getByRole("list", { name: "Changed files" }).getByRole("listitem");
  await expect(cards).toHaveText([/notes.txtCreated$/, /page.htmlCreated · site\/$/]);

  await chat.button(/^Preview page.html/).click();
  const preview = page.getByRole("dialog", { name: "page.html" });
  await expect(preview.locator("pre")).toHaveText(content.replace("old", "new"));
  await expect(preview.locator("img, h1, script, iframe")).toHaveCount(0);
  await preview.getByRole("button", { name: "Open" }).click();
  await expect(preview.getByRole("alert")).toContainText("AnyBot does not open it");
  await page.keyboard.press("Escape");
  await cards.first().getByRole("button", { name: "Open" }).click();
  await expect.poll(lastOpened).toMatch(/notes\.txt$/);
  expect(model.paths.join()).not.toContain("beacon");

  await cards.last().getByRole("button", { name: "Show in folder" }).click();
  await expect.poll(lastOpened).toBe(await team.file("Scout", "site/"));
  await chat.button("More").click();
  await chat.button("Show its folder").click();
  await expect.poll(lastOpened).toBe(await team.file("Scout", "/"));

  const notes = await team.file("Scout", "notes.txt");
  for (const [bytes, shown] of [
    ["龜".repeat(100_000), "The first 100 KB of 300 KB"],
    ["\0", "no preview"],
  ] as const) {
    writeFileSync(notes, bytes);
    await chat.button(/^Preview notes.txt/).click();
    await expect(page.getByRole("dialog")).toContainText(shown);
    await page.keyboard.press("Escape");
  }
});
