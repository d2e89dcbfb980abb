import type { Page, WebSocket } from "@playwright/test";
import { checkAccess } from "./axe";
import { expect, test } from "./fixtures";
import type { Exchange } from "./model";
import { places, pointAt, Site, showsShop } from "./site";

const PASSWORD = "Tr0ub4dor &3!";

function countLiveSockets(page: Page): () => number {
  const sockets: WebSocket[] = [];
  page.on("websocket", (socket) => socket.url().includes("/live") && sockets.push(socket));
  page.on("framenavigated", () => sockets.splice(0));
  return () => sockets.filter((socket) => !socket.isClosed()).length;
}

function refOf(label: string, { body }: Exchange): string | undefined {
  return JSON.stringify(body.messages.at(-1)).match(`${label}[^[]*\\[ref=(\\w+)`)?.[1];
}

// A browser whose engine is killed goes on writing for a moment, in a folder about to be removed.
test.afterEach(({ team }) => team.run("quit"));

test("the person watches, logs in when asked, hands back, and the turn goes on", async ({
  page,
  chat,
  model,
  team,
}) => {
  const site = await Site.start();
  await team.run("set", "network-allow", site.host);
  const { keyboard, mouse } = page;
  const sockets = countLiveSockets(page);
  const dock = page.getByRole("region", { name: "Live view" });
  const large = page.getByRole("dialog", { name: "Scout’s browser" });
  const picture = large.getByRole("img", { name: "Live view" });
  const popup = page.getByRole("alertdialog");
  const point = (place: keyof typeof places) => pointAt(picture, places[place]);
  const heard = (what: string) => expect.poll(() => site.heard).toContain(what);

  await chat.send("Pay for my tea");
  (await model.next()).call("browser_open", { url: site.address });
  const opened = await model.next();
  await expect.poll(() => showsShop(dock.locator("canvas"))).toBe(true);
  await expect(dock).toContainText(`Log in <i>now</i>${site.host}`);
  await chat.button(/^Open page/).click();
  await expect(chat.log).toContainText("Corner Shop");
  await expect(chat.log).not.toContainText("outside_data");
  await chat.button(/^Open page/).click();
  await checkAccess(page, "preview");
  expect(sockets()).toBe(1);
  await chat.button("Hide the preview").click();
  await expect.poll(sockets).toBe(0);
  await dock.getByRole("button", { name: "Scout’s browser" }).click();
  await expect.poll(() => showsShop(picture)).toBe(true);
  await mouse.dblclick(...(await point("blank")));
  await checkAccess(page, "watching");
  await keyboard.press("Escape");
  await expect.poll(sockets).toBe(0);

  opened.call("request_takeover", { reason: "Please log in to Corner Shop." });
  await expect(popup).toContainText("Please log in to Corner Shop.");
  await expect(popup.getByRole("button")).toHaveText(["Decline", "Take over", "Decide later"]);
  await expect(popup.getByRole("button", { name: "Take over" })).toBeEnabled();
  await checkAccess(page, "request to take over");
  await popup.getByRole("button", { name: "Take over" }).click();
  await expect(large.getByRole("status")).toContainText("You are in control");
  expect(site.heard).toEqual([]);

  await page.reload();
  await expect(chat.sidebar).toContainText("You are in control");
  await expect(chat.log.getByRole("button", { name: "Hand back" })).toBeEnabled();
  await expect(popup).toBeHidden();
  await checkAccess(page, "still in control");
  await page.getByRole("status").getByRole("button", { name: "Open" }).click();
  await expect.poll(() => showsShop(picture)).toBe(true);

  await mouse.dblclick(...(await point("blank")));
  await heard("double click");
  await mouse.click(...(await point("blank")), { button: "right" });
  await heard("right click");
  await mouse.down();
  await mouse.move(1, 400, { steps: 4 });
  await mouse.up();
  await heard("dragged to the edge");
  await keyboard.press("Escape");
  await keyboard.press("Control+.");
  await heard("key Escape");
  await heard("key .");
  await mouse.click(...(await point("code")));
  const question = large.getByRole("form", { name: "The page says" });
  await question.getByLabel("<b>Your code?</b>").and(page.locator("input")).fill("4711");
  await checkAccess(page, "a page's dialog");
  await keyboard.press("Enter");
  await heard("code 4711");
  await mouse.click(...(await point("help")));
  await expect(large.getByLabel("Page address")).toHaveValue(`${site.address}help`);
  await large.getByRole("button", { name: "Log in <i>now</i>" }).click();
  await expect(large.getByLabel("Page address")).toHaveValue(site.address);

  // Another bot's request must not take the keys.
  await team.addBot("Quill");
  const errand = team.run("send", "Quill", "Look at my computer");
  (await model.next()).call("read_file", { computer: "host", path: "notes.txt" });
  await expect(large.getByRole("button", { name: "Needs your approval" })).toBeVisible();
  await expect(popup).toBeHidden();
  await large.getByRole("button", { name: "Needs your approval" }).click();
  await popup.getByRole("button", { name: "Deny" }).click();
  await Promise.all([errand, model.reply("Left it.")]);

  await mouse.click(...(await point("name")));
  const devtools = await page.context().newCDPSession(page);
  const composing = { text: "ㄨㄤˊ小明", selectionStart: 5, selectionEnd: 5 };
  await devtools.send("Input.imeSetComposition", composing);
  await checkAccess(page, "in control");
  await keyboard.insertText("王小明");
  // How WebKit reports the Enter that committed it.
  await devtools.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    windowsVirtualKeyCode: 229,
  });
  await keyboard.press("Tab");
  await keyboard.type(`${PASSWORD}x`);
  await keyboard.press("Backspace");
  await mouse.click(...(await point("note")));
  await page.context().grantPermissions(["clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText("烏龍茶 🍵"));
  await keyboard.press("ControlOrMeta+v");
  await mouse.move(...(await point("blank")));
  await mouse.wheel(0, 40);
  await heard("scroll");
  await expect(large.getByLabel("Keyboard for Scout’s browser")).toHaveValue("");
  await keyboard.press("Enter");
  await heard(
    String(new URLSearchParams({ name: "王小明", password: PASSWORD, note: "烏龍茶 🍵" })),
  );
  expect(site.heard.filter((what) => what.startsWith("name="))).toHaveLength(1);
  await expect(large.getByLabel("Page address")).toHaveValue(`${site.address}account`);
  await keyboard.press("Shift+Escape");
  await expect(large.getByRole("button", { name: "Hand back" })).toBeFocused();
  await keyboard.press("Enter");
  await expect(large).toBeHidden();

  (await model.next()).call("browser_read", {});
  const read = await model.next();
  const [receipt, pay] = [refOf("Receipt", read), refOf("Pay now", read)];
  read.call("browser_act", { action: "click", ref: receipt });
  (await model.next()).call("browser_screenshot", {});
  (await model.next()).call("browser_act", { action: "click", ref: pay });
  await model.reply('{"always_ask": [2], "allow": [], "sure": true}');
  await expect(popup).toContainText(new RegExp(`${site.host}.*Pay now.*AmountNT\\$1,280`));
  await expect(popup.getByRole("button", { name: "Deny" })).toBeEnabled();
  await checkAccess(page, "submit");
  await popup.getByRole("button", { name: "Deny" }).click();
  const last = await model.reply("You are logged in, and I paid nothing.");
  await chat.idle();
  await expect(chat.log.getByRole("list", { name: "Downloads" })).toContainText("receipt.csv");
  await page.setViewportSize({ width: 1080, height: 620 });
  await chat.button("Show the preview").click();
  await expect(chat.button("Undo"), "the chat keeps to its end").toBeInViewport({ ratio: 1 });
  await chat.button(/^Look at page/).click();
  await expect(chat.log.getByRole("img", { name: "Screenshot" })).toBeVisible();
  await expect(chat.sidebar).not.toContainText("in control");
  await checkAccess(page, "steps in the browser");

  expect(await team.run("history", "Scout")).toContain("Handed back");

  const kept = [
    JSON.stringify(last.body),
    await team.run("history", "Scout", "--json"),
    await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }])),
    await chat.box.inputValue(),
  ];
  expect(kept.join()).not.toMatch(/Tr0ub4dor|王小明|烏龍茶/);
});

test("profiles, web search and a page watch are set up, and the browser is taken over unasked", async ({
  page,
  chat,
  model,
  team,
}) => {
  const site = await Site.start();
  await team.run("set", "network-allow", site.host);
  await team.addBot("Quill");
  const profiles = page.getByRole("region", { name: "Browser profiles" });
  const row = (name: string) =>
    profiles
      .getByRole("list", { name: "Browser profiles" })
      .getByRole("listitem")
      .filter({ hasText: name });
  const openSettings = async (tab: string) => {
    await chat.button("Settings").click();
    await chat.button(tab).click();
  };

  await openSettings("Computers");
  await chat.button("Add a profile").click();
  await page.keyboard.type("a/b\n");
  await expect(page.getByRole("alert")).toContainText("1 to 30 characters");
  await checkAccess(page, "new profile");
  await page.getByLabel("Name", { exact: true }).fill("Work");
  await page.keyboard.press("Enter");
  await profiles.getByLabel("Quill", { exact: true }).selectOption("Work");
  await expect(row("Work")).toContainText("Used by Quill");
  await expect(row("Default (Quill)")).toContainText("Not in use");
  await checkAccess(page, "profiles");
  await team.run("profile", "use", "預設", "--bot", "Quill");
  await expect(row("Work")).toContainText("Not in use");
  await team.run("profile", "use", "ＷＯＲＫ", "--bot", "Quill");
  await expect(row("Work")).toContainText("Used by Quill");

  const search = page.getByRole("region", { name: "Web search" });
  await search.getByLabel("Search with").selectOption("SearXNG");
  await search.getByLabel("Address").fill(`${site.address}nowhere`);
  await chat.button("Save and test").click();
  await expect(search.getByRole("alert")).toContainText("did not answer a trial search");
  await search.getByLabel("Address").fill(site.address);
  await chat.button("Save and test").click();
  await expect(search.getByRole("status")).toContainText("A trial search worked");
  await checkAccess(page, "web search");
  await page.keyboard.press("Escape");

  const popup = page.getByRole("alertdialog");
  await chat.send("Look at the shop");
  (await model.next()).call("web_search", { query: "tea" });
  (await model.next()).call("web_fetch", { url: `${site.address}help` });
  (await model.next()).call("browser_open", { url: site.address, profile: "Work" });
  await expect(popup).toHaveAccessibleName(/^Allow Scout to use the browser profile “Work”\?/);
  await expect(popup.getByRole("button", { name: "Always allow" })).toBeEnabled();
  await checkAccess(page, "profile request");
  await popup.getByRole("button", { name: "Always allow" }).click();
  (await model.next()).call("request_takeover", { reason: "Please log in." });
  await popup.getByRole("button", { name: "Decline" }).click();
  await model.reply("Another time, then.");
  await expect(chat.button("Not taken over Please log in.")).toBeVisible();
  await checkAccess(page, "steps on the web");
  await openSettings("Permissions");
  await expect(page.getByRole("list", { name: "Scout" })).toContainText("browser profile “Work”");
  await page
    .getByRole("region", { name: "Log" })
    .getByText(/^Open page/)
    .scrollIntoViewIfNeeded();
  await checkAccess(page, "profile grants");
  await chat.button("Computers").click();
  await expect(search.getByLabel("Address")).toHaveValue(new RegExp(site.host));
  await row("Work").getByRole("button", { name: "Remove" }).click();
  const removal = page.getByRole("dialog", { name: "Remove “Work”?" });
  await expect(removal).toContainText("logins");
  await checkAccess(page, "profile removal");
  await removal.getByRole("button", { name: "Remove" }).click();
  await expect(row("Default (Quill)")).toContainText("Used by Quill");
  await page.keyboard.press("Escape");

  const large = page.getByRole("dialog", { name: "Scout’s browser" });
  const address = large.getByLabel("Page address");
  await chat.button("More").click();
  await chat.button("Take over its browser").click();
  await expect(address).toBeFocused();
  await checkAccess(page, "empty browser");
  await page.keyboard.type(`${site.host}/help\n`);
  await expect.poll(() => showsShop(large.locator("canvas"))).toBe(true);
  await address.fill(site.host);
  await address.press("Enter");
  await expect(address).toHaveValue(site.address);
  await chat.button("Go back").click();
  await expect(address).toHaveValue(`${site.address}help`);
  await chat.button("Close").click();
  await chat.button("Hand back").click();
  await expect(chat.sidebar).not.toContainText("in control");

  // The large view of a bot that is removed must not go on covering the others' previews.
  await chat.sidebar.getByRole("button", { name: /Quill/ }).click();
  await chat.button("More").click();
  await chat.button("Take over its screen").click();
  await expect(page.getByRole("dialog")).toContainText("You are in control");
  await team.run("bot", "remove", "Quill");
  const preview = page.getByRole("region", { name: "Live view" }).filter({ hasText: "Scout" });
  await expect.poll(() => showsShop(preview.locator("canvas"))).toBe(true);

  await chat.button("Routines").click();
  await chat.button("New routine").click();
  await page.getByLabel("Name", { exact: true }).fill("Tea price");
  await page.getByLabel("Task").fill("Tell me the new price");
  await page.getByRole("radio", { name: "Page" }).check();
  await page.getByLabel("Page address").fill(`${site.host}/help`);
  await page.getByLabel("Part of the page").fill("p");
  await checkAccess(page, "page watch");
  await chat.button("Create").click();
  const routine = page.getByRole("dialog", { name: "Scout’s routines" });
  await expect(routine).toContainText(`When a page on ${site.host} changes`);
  await expect(routine).toContainText(`${site.address}help`);
  await checkAccess(page, "page watch saved");
});
