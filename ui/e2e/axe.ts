import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

/** Has axe judge what is on the screen, in both themes. */
export async function checkAccess(page: Page, screen: string): Promise<void> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    expect.soft(await seriousFaults(page), `${screen}, ${colorScheme}`).toEqual([]);
  }
}

async function seriousFaults(page: Page): Promise<string[]> {
  const { violations } = await page.evaluate(async () => {
    // A dialog that is still fading in would be judged on its passing colours.
    for (const animation of document.getAnimations()) animation.cancel();
    return (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] });
  });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}
