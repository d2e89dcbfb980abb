import type { Bot } from "../protocol";

export function sectionsOf(bots: Bot[]) {
  const others = bots.filter((bot) => !bot.primary);
  return {
    primary: bots.filter((bot) => bot.primary),
    pinned: others.filter((bot) => bot.settings.pinned),
    bots: others.filter((bot) => !bot.settings.pinned),
  };
}

export function inSidebarOrder(bots: Bot[]): Bot[] {
  return Object.values(sectionsOf(bots)).flat();
}

/** Bots whose name or description holds every word, whatever its case or width. */
export function matchingBots(bots: Bot[], query: string): Bot[] {
  const fold = (text: string) => text.normalize("NFKC").toLowerCase();
  const words = fold(query).split(/\s+/);
  return inSidebarOrder(bots).filter(({ settings }) =>
    words.every((word) => fold(`${settings.name} ${settings.description}`).includes(word)),
  );
}
