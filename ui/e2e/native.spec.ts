import { execFile } from "node:child_process";
import { accessSync, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "./fixtures";

const desktop = resolve(process.env.ANYBOT_DESKTOP ?? "../target/debug/anybot-desktop");

test("a request typed into the native window gets a file written @native", async ({
  team,
  model,
}, info) => {
  accessSync(desktop);
  const screenshot = info.outputPath("native-window.png");
  const script = ["node", "e2e/native-window.mjs", "Write hello to note.txt", screenshot];
  const window = promisify(execFile)(
    "xvfb-run",
    ["-a", "-s", "-screen 0 1280x900x24", "dbus-run-session", ...script],
    {
      env: { ...team.env, ANYBOT_DESKTOP: desktop },
    },
  );
  void model.next().then((exchange) => {
    exchange.call("write_file", { path: "note.txt", content: "hello\n" });
    return model.reply("I wrote **note.txt**.");
  });
  const engine = await team.run("status", "--json");
  await window;

  expect(readFileSync(await team.file("Scout", "note.txt"), "utf8")).toBe("hello\n");
  expect(existsSync(screenshot)).toBe(true);
  expect(existsSync(join(team.home, "window"))).toBe(true);
  expect(await team.run("status", "--json"), "the engine outlives the window").toBe(engine);
});
