// Run by scripts/screenshots, which names the folder for the pictures in $SCREENSHOTS.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ChatPage, expect, test } from "../e2e/fixtures";
import { sample } from "../e2e/samples";
import { scenes, skill } from "./scenes";

for (const { file, locale, colorScheme, ...scene } of scenes) {
  test.describe(() => {
    test.use({
      locale,
      colorScheme,
      viewport: { width: 1080, height: 790 },
      deviceScaleFactor: 1.5,
    });

    test(file, async ({ page, team, model }, info) => {
      const chat = new ChatPage(page);
      await team.run("bot", "remove", "Scout");
      await page.goto(await team.run("url"));
      await team.addBot(scene.bot);
      const folder = join(team.person, skill.name);
      mkdirSync(folder);
      writeFileSync(join(folder, "SKILL.md"), skill.text);
      await team.run("skill", "add", folder, "--bot", scene.bot);
      const row = (name: string) => chat.button(new RegExp(`^${name}`));

      for (const [position, [name, words]] of scene.others.entries()) {
        await team.addBot(name);
        await row(name).click();
        await expect(chat.box).toHaveAccessibleName(new RegExp(name));
        if (position === 0) {
          await chat.button(/^(More|更多)$/).click();
          await chat.button(/^(Pin|釘選)$/).click();
        }
        const working = position === scene.others.length - 1;
        await chat.send(working ? words : "?");
        const reply = await model.next();
        if (working) continue;
        const unread = position === 1;
        if (unread) await row(scene.bot).click();
        reply.say(words).end();
        await expect(row(name).locator(".dot:not(.unread)")).toBeHidden();
        await expect(row(name).locator(".unread")).toHaveCount(unread ? 1 : 0);
      }

      await row(scene.bot).click();
      await chat.attach(sample("orders.csv", scene.orders));
      await expect(chat.chips).toHaveCount(1);
      await chat.send(scene.request);
      const command = "awk -F, '{s+=$2} END {print s}' attachments/*";
      (await model.next()).use(1900, 30, 0.002).call("remember", { note: scene.note });
      (await model.next()).use(2000, 20, 0.001).call("use_skill", { name: skill.name });
      (await model.next()).use(2100, 90, 0.002).call("shell", { command });
      (await model.next())
        .use(2300, 260, 0.005)
        .call("write_file", { path: scene.report, content: scene.reply });
      (await model.next()).say(scene.reply).use(2600, 120, 0.003).end();
      await expect(chat.log.locator(".cost")).toBeInViewport();
      await expect(row(scene.bot).locator(".dot")).toBeHidden();
      await page.mouse.move(0, 0);
      await page.screenshot({ path: join(process.env.SCREENSHOTS ?? info.outputDir, file) });
    });
  });
}
