import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { Engine } from "./engine";
import { MockModel } from "./model";
import type { sample } from "./samples";

export { expect };

/** The parts of a chat that a person reaches for. */
export class ChatPage {
  readonly log: Locator;
  readonly box: Locator;
  readonly sidebar: Locator;
  readonly search: Locator;
  readonly chips: Locator;

  constructor(readonly page: Page) {
    this.log = page.getByRole("log");
    this.box = page.getByRole("textbox", { name: /^(Message|傳訊息給) / });
    this.sidebar = page.getByRole("navigation");
    this.search = page.getByRole("searchbox");
    this.chips = page.getByRole("list", { name: /^(Attachments|附件)$/ }).getByRole("listitem");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async send(text: string): Promise<void> {
    await this.box.fill(text);
    await this.box.press("Enter");
  }

  async attach(...files: ReturnType<typeof sample>[]): Promise<void> {
    const picker = this.page.waitForEvent("filechooser");
    await this.button(/^(Attach files|附加檔案)$/).click();
    await (await picker).setFiles(files);
  }

  /** A second tab on the same engine. */
  async openAnother(engine: Engine): Promise<ChatPage> {
    const page = await this.page.context().newPage();
    await page.goto(await engine.run("url"));
    return new ChatPage(page);
  }

  async idle(): Promise<void> {
    await expect(this.button("Regenerate")).toBeVisible();
  }
}

interface Fixtures {
  model: MockModel;
  engine: Engine;
  /** The engine, with the provider Local and the bot Scout. */
  team: Engine;
  /** Scout's chat, open and signed in. */
  chat: ChatPage;
  /** Runs a whole turn from the command line. */
  ask(bot: string, message: string, reply: string): Promise<unknown>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from its pattern
  model: async ({}, provide) => {
    const model = await MockModel.start();
    await provide(model);
    model.close();
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above
  engine: async ({}, provide) => {
    const engine = new Engine();
    try {
      await engine.start();
      await provide(engine);
    } finally {
      await engine.remove();
    }
  },
  team: async ({ engine, model }, provide) => {
    await engine.run(
      "provider",
      "add",
      "Local",
      "--kind",
      "compatible",
      "--base-url",
      model.address,
    );
    await engine.addBot("Scout");
    await provide(engine);
  },
  ask: ({ team, model }, provide) =>
    provide((bot, message, reply) =>
      Promise.all([team.run("send", bot, message), model.reply(reply)]),
    ),
  context: async ({ context }, provide) => {
    // Spares a cargo build for each change to the view. The engine's own headers still apply.
    const built = process.env.ANYBOT_VIEW;
    if (built) {
      await context.route(/^http:\/\/[^/]+\/(assets\/.*|\?.*)?$/, async (route) => {
        const { origin, pathname } = new URL(route.request().url());
        const policy = (await fetch(origin)).headers.get("content-security-policy") ?? "";
        const path = join(built, pathname === "/" ? "index.html" : pathname);
        await route.fulfill({ path, headers: { "content-security-policy": policy } });
      });
      await context.grantPermissions(["local-network-access"]);
    }
    await provide(context);
  },
  page: async ({ page }, provide) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await provide(page);
    expect(faults).toEqual([]);
  },
  chat: async ({ page, team }, provide) => {
    await page.goto(await team.run("url"));
    const chat = new ChatPage(page);
    await expect(chat.box).toBeVisible();
    await provide(chat);
  },
});
