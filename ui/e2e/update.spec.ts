import { join } from "node:path";
import { ChatPage, expect, test } from "./fixtures";

test("a newer build is offered, and restarting loads its view with the draft", async ({
  page,
  team,
}) => {
  const installed = join(team.person, "anybot");
  team.install(installed);
  await team.kill();
  await team.start({}, installed);
  await page.goto(await team.run("url"));
  const chat = new ChatPage(page);
  await chat.box.fill("half a thought");
  const version = chat.sidebar.locator("footer .version");
  await expect(version).toHaveText(/^\d+\.\d+\.\d+ · .*\d\d:\d\d$/);

  team.install(installed, "2033-05-18T03:33:20Z");
  const offer = chat.sidebar.getByRole("button", { name: /^Restart to update/ });
  await expect(offer).toContainText("18 May 2033");
  const reloaded = page.waitForEvent("load");
  await offer.click();
  await reloaded;
  await expect(version).toContainText("18 May 2033");
  await expect(chat.box).toHaveValue("half a thought");
  await expect(offer).toBeHidden();

  await chat.button("Settings").click();
  const before = await team.run("status");
  await chat.button("Restart AnyBot").click();
  await expect(chat.button("Restarting…")).toBeVisible();
  await expect(chat.button("Restart AnyBot")).toBeVisible();
  expect(await team.run("status")).not.toBe(before);
});
