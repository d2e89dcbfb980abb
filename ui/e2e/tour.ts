import type { Page } from "@playwright/test";
import type { Engine } from "./engine";
import { ChatPage, expect } from "./fixtures";
import type { MockModel } from "./model";
import { ONE_PIXEL_PNG, sample } from "./samples";

const REPLY = `## Totals

See [the guide](https://example.com) and \`report.md\`.

| Month | Revenue |
|---|--:|
| October | $41,200 |

\`\`\`python
# Add them up
def total(rows):
    return sum(row["amount"] for row in rows) * 1.05
\`\`\``;

/** Goes from the first run through every screen, and calls `look` on each. */
export async function tour(
  { page, engine, model }: { page: Page; engine: Engine; model: MockModel },
  look: (screen: string) => Promise<void>,
) {
  const chat = new ChatPage(page);
  const { log } = chat;
  const dialog = page.getByRole("dialog");
  await engine.kill();
  await engine.start({
    XAI_API_KEY: "key",
    XAI_BASE_URL: model.address,
    LM_STUDIO_HOST: model.address,
  });

  await page.goto((await engine.run("url")).replace(/#.*/, ""));
  await expect(page.getByRole("main")).toContainText("anybot url");
  await look("signed out");
  await page.goto(await engine.run("url"));
  await expect(chat.button(/^Use LM Studio/)).toBeVisible();
  await look("welcome");
  await chat.button("Choose another provider").click();
  await look("first provider");
  await chat.button("Back").click();
  await chat.button(/^Use LM Studio/).click();
  await expect(chat.button("Start chatting")).toBeVisible();
  await look("first bot");
  await chat.button("Start chatting").click();
  await expect(log).toContainText("Look around");
  await look("empty chat");

  await engine.run("bot", "set", "Scout", "--daily-tokens", "20000");
  await engine.run("bot", "add", "小幫手", "--provider", "LM Studio", "--model", "atlas-mini");
  await Promise.all([
    engine.run("send", "小幫手", "Totals?"),
    model.reply("總計 Totals 已經算好了。"),
  ]);
  await chat.attach(sample("dot.png", ONE_PIXEL_PNG), sample("orders.csv"));
  await expect(chat.chips).toHaveCount(2);
  await chat.box.fill("Add these up");
  await look("attachments");
  await chat.box.press("Enter");
  (await model.next())
    .think("Sum by month.")
    .use(5200, 310, 0.02)
    .call("write_file", { path: "report.md", content: REPLY });
  const reply = await model.next();
  await chat.button(/^Write report/).click();
  await look("working");
  await chat.button(/^Write report/).click();
  reply.say(REPLY).use(6100, 420, 0.03).end();
  await expect(log.locator(".hljs-keyword").first()).toHaveText("def");
  await chat.idle();
  await look("reply");

  await chat.button(/^Preview report.md/).click();
  await expect(dialog).toContainText("October");
  await look("preview");
  await page.keyboard.press("Escape");
  await chat.send("Once more");
  (await model.next()).refuse(401, "That key was revoked");
  await expect(chat.button("Resend")).toBeVisible();
  await chat.button("More").click();
  await look("failure and menu");
  await chat.button("Bot settings").click();
  await page.getByText("Advanced").click();
  await look("bot settings");
  await chat.button("Choose").click();
  await expect(chat.button(/^comet-2/)).toBeVisible();
  await look("models");
  await page.keyboard.press("Escape");
  await chat.button("Remove bot").click();
  await look("removal");
  await page.keyboard.press("Escape");
  await chat.button("Cancel").click();

  await chat.button("Settings").click();
  await look("general");
  await chat.button("AI providers").click();
  await look("providers");
  await chat.button("Usage").click();
  await page.getByText("Day by day").click();
  await look("usage");
  await page.keyboard.press("Escape");

  await chat.search.fill("totals");
  await chat.sidebar.locator("mark").first().click();
  await look("search");
  await chat.search.press("Escape");
  await page.getByRole("separator", { name: "Sidebar width" }).press("Home");
  await engine.kill();
  await expect(page.getByRole("status")).toContainText("Reconnecting");
  await look("folded and offline");
}
