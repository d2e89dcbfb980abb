import { expect, test } from "./fixtures";

test("a turn's cost shows under its last words, and adds up in Usage beside the cap", async ({
  page,
  chat,
  model,
  team,
}) => {
  await team.addBot("Quill");
  await team.run("bot", "set", "Scout", "--daily-tokens", "50000");
  await chat.send("Count");
  (await model.next()).say("First").use(1000, 100, 0.25).call("shell", { command: "true" });
  (await model.next()).say("Last").use(2000, 200, 0.5).end();
  await expect(chat.log.locator(".caption")).toHaveText(["atlas-largeUS$0.75"]);
  await page.reload();
  await expect(chat.log.locator(".cost")).toHaveText(["US$0.75"]);

  await chat.button(/^Quill/).click();
  await chat.send("Count");
  (await model.next()).say("No price").use(400, 50).end();
  await expect(chat.log.locator(".cost")).toHaveText(["Cost unknown"]);

  await chat.button("Settings").click();
  await chat.button("Usage").click();
  const rows = page.getByRole("table", { name: "By bot" }).locator("tbody tr");
  await expect(rows).toHaveText(["Scout3,300US$0.753,300 / 50,000", "Quill450UnknownNot set"]);
  const chart = page.getByRole("img", { name: /^Usage for each day/ });
  await expect(chart.locator("rect")).toHaveCount(2);
  await page.getByRole("radio", { name: "30 days" }).check();
  await page.getByText("Day by day").click();
  const days = page.getByRole("table", { name: "Day by day" }).locator("tbody tr");
  await expect(days).toHaveCount(30);
  await expect(days.first()).toContainText("3,750At least US$0.75");
  await rows.getByRole("button", { name: "Scout" }).click();
  await expect(chart.locator("rect")).toHaveCount(1);
  await expect(chart).toContainText(/Daily cap: 50k/i);
});

test("the time zone sets the times in a chat", async ({ chat, page, team, ask }) => {
  await ask("Scout", "hello", "hi");
  const [first = ""] = (await team.run("history", "Scout", "--json")).split("\n");
  const inTaipei = new Date(JSON.parse(first).at_ms + 8 * 3_600_000).toISOString().slice(11, 16);
  await chat.button("Settings").click();
  await page.getByLabel("Time zone").selectOption("Asia/Taipei");
  await expect(page.locator(".dateline")).toContainText(inTaipei);
  await expect.poll(() => team.run("get", "time-zone")).toBe("Asia/Taipei");
});
