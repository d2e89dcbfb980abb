import { join } from "node:path";
import { checkAccess } from "./axe";
import { expect, test } from "./fixtures";
import { setUpSshd } from "./sshd";

test("an SSH computer is added once its key is accepted, asks by its name, and is removed", async ({
  page,
  chat,
  model,
  team,
}) => {
  const { config, fingerprint } = setUpSshd(join(team.person, "sshd"));
  const section = (name: string) => page.getByRole("region", { name, exact: true });
  await chat.send("Tidy the studio");
  await chat.button("Settings").click();
  await chat.button("Computers").click();
  await expect(section("Bot’s computer")).toContainText("Working");

  const address = page.getByLabel("New address");
  await address.fill("no port");
  await address.press("Enter");
  await expect(page.getByRole("alert")).toContainText("no port");
  await expect(address).toHaveValue("no port");
  await address.fill("printer.test:631");
  await address.press("Enter");
  await expect(section("Allowed private addresses").getByRole("listitem")).toHaveText([
    "printer.test:631",
  ]);

  await chat.button("Add a computer").click();
  await page.keyboard.type("studio");
  await page.getByLabel("SSH destination").fill("far");
  await page.getByText("Advanced").click();
  await page.getByLabel("SSH configuration file").fill(config);
  await chat.button("Test and add").click();
  await expect(page.getByRole("dialog", { name: "Add an SSH computer" })).toContainText(
    fingerprint,
  );
  await checkAccess(page, "host key");
  await chat.button("Accept and add").click();
  await chat.button("Test").click();
  await expect(section("SSH computers").getByRole("status")).toHaveText("Connected");
  await checkAccess(page, "computers");

  const popup = page.getByRole("alertdialog");
  (await model.next()).call("shell", { computer: "studio", cwd: team.person, command: "touch a" });
  await expect(popup).toHaveAccessibleName("Allow Scout to run this command? studio");
  await expect(popup).toContainText("cannot be undone");
  await popup.getByRole("button", { name: "Deny" }).click();
  await model.reply("Left it.");

  await section("SSH computers").getByRole("button", { name: "Remove" }).click();
  await page
    .getByRole("dialog", { name: /^Remove/ })
    .getByText("Remove", { exact: true })
    .click();
  await expect(section("SSH computers").getByRole("listitem")).toHaveCount(0);
});
