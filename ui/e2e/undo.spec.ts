import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { checkAccess } from "./axe";
import { expect, test } from "./fixtures";

test("what a script changed is listed, compared, undone, redone and recovered from", async ({
  page,
  chat,
  model,
  team,
}) => {
  const [plan, draft] = [await team.file("Scout", "plan.md"), await team.file("Scout", "draft.md")];
  const dialog = page.getByRole("dialog");
  await chat.send("Start a plan");
  (await model.next()).call("shell", { command: "echo old | tee plan.md gone.md" });
  await model.reply("Started.");
  await chat.idle();
  await chat.send("Rework it");
  const command = "echo new | tee plan.md draft.md; mv gone.md kept.md";
  (await model.next()).call("shell", { command });
  await model.reply("Reworked.");

  const card = chat.log.getByRole("region", { name: "4 files changed" });
  const row = (name: string) => card.getByRole("listitem").filter({ hasText: name });
  await expect(row("gone.md")).toHaveText("gone.mdRemoved");
  await row("plan.md").getByRole("button", { name: "Show what changed" }).click();
  await expect(row("plan.md")).toContainText("-old+new");
  await chat.idle();
  await checkAccess(page, "changed files");

  writeFileSync(draft, "mine\n");
  await card.getByRole("button", { name: "Undo" }).dblclick();
  await expect(chat.log).toContainText(/1 file was left alone.*draft\.md/);
  expect([readFileSync(plan, "utf8"), readFileSync(draft, "utf8")]).toEqual(["old\n", "mine\n"]);
  await chat.log.locator(".left-alone").scrollIntoViewIfNeeded();
  await checkAccess(page, "undone");
  await card.getByRole("button", { name: "Redo" }).click();
  await expect(card.getByRole("button", { name: "Undo" })).toBeEnabled();
  expect(readFileSync(plan, "utf8")).toBe("new\n");

  await chat.send("Split it up");
  (await model.next()).call("shell", { command: "touch part-{1000..2099}.txt" });
  await model.reply("Split.");
  await chat.button("Show all 1,100").click();
  await expect(dialog).toContainText("part-1000.txt");
  await checkAccess(page, "all changed files");
  await expect(async () => {
    await page.keyboard.press("End");
    await expect(dialog).toContainText("part-2099.txt", { timeout: 500 });
  }).toPass();
  expect(await dialog.getByRole("listitem").count()).toBeLessThan(100);
  await page.keyboard.press("Escape");

  await chat.button("More").click();
  await chat.button("Recover this bot’s computer").click();
  await expect(chat.button(/^Split it up/)).toBeFocused();
  await checkAccess(page, "recovery points");
  await chat.button(/^Rework it/).click();
  expect(existsSync(draft)).toBe(true);
  await chat.button("Recover").click();
  await chat.button("Done").click();
  expect([readFileSync(plan, "utf8"), existsSync(draft)]).toEqual(["old\n", false]);
  await expect(chat.log.getByRole("region", { name: /was recovered$/ })).toContainText("Undo");
});
