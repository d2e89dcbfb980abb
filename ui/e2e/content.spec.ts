import type { Locator } from "@playwright/test";
import { expect, test } from "./fixtures";

const fromEnd = (log: Locator) =>
  log.evaluate((box) => box.scrollHeight - box.clientHeight - box.scrollTop);

test("markup shows as text, and nothing remote loads", async ({ page, chat, model, team }) => {
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  const markup = `<img src="${model.address}/beacon"><script>document.title="ran"</script>`;
  await team.addBot("<b>Bold</b>");
  await expect(chat.sidebar).toContainText("<b>Bold</b>");

  await chat.send(markup);
  (await model.next()).call("shell", { command: `echo '${markup}'` });
  await model.reply(`${markup}\n\n![chart](${model.address}/beacon.png) [bad](javascript:void(0))`);
  await chat.idle();
  await chat.button(/^Run echo/).click();
  await expect(chat.log.locator(".bubble, .output:last-child")).toContainText([
    markup,
    markup,
    markup,
  ]);
  await expect(page.locator("#root").locator("img, script, b")).toHaveCount(0);
  await expect(chat.log.getByRole("link", { name: "chart" })).toHaveAttribute("target", "_blank");
  await expect(chat.log.getByRole("link", { name: "bad" })).toHaveCount(0);
  await expect(page).toHaveTitle("AnyBot");
  expect([...requested, ...model.paths].filter((path) => path.includes("beacon"))).toEqual([]);
});

test("a huge message, a long word and a wide table stay inside the column", async ({
  page,
  chat,
  model,
  team,
}) => {
  await page.setViewportSize({ width: 664, height: 600 });
  await team.run("bot", "set", "Scout", "--context", "2000000");
  await chat.send("word ".repeat(200_000));
  const row = (cell: string) => `${`|${cell}`.repeat(30)}|\n`;
  const word = "w".repeat(10_000);
  await model.reply(
    `${word}\n\n${row("heading")}${row("-")}${row("cell")}\n\`\`\`\n${word}\n\`\`\``,
  );
  await chat.idle();
  const overflows = () =>
    page
      .locator("body, [role=log], .bubble")
      .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length);
  await expect(chat.log.getByRole("table")).toBeVisible();
  expect(await overflows()).toBe(0);
  await chat.log.press("Home");
  await chat.button("Show more").click();
  await expect(chat.log.locator(".own")).toContainText("word ".repeat(2000));
  expect(await overflows()).toBe(0);
  await expect(chat.box).toBeInViewport({ ratio: 1 });
});

test("the view follows new text only while it is at the end", async ({ page, chat, model }) => {
  await chat.send("Go on at length");
  const reply = (await model.next()).say(`${"A paragraph.\n\n".repeat(60)}First end.`);
  await expect(chat.log.getByText("First end.")).toBeInViewport();

  await chat.log.hover();
  await page.mouse.wheel(0, -500);
  await expect(chat.button("Go to the newest message")).toBeVisible();
  reply.say(`${"\n\nMore.".repeat(20)}\n\nSecond end.`);
  await expect(chat.log).toContainText("Second end.");
  await expect(chat.log.getByText("Second end.")).not.toBeInViewport();

  await chat.button("Go to the newest message").click();
  reply.say(`${"\n\nMore.".repeat(20)}\n\nThird end.`).end();
  await chat.idle();
  await expect.poll(() => fromEnd(chat.log)).toBeLessThan(2);
});
