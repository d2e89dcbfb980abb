// What any page in the native window can and cannot get. A stand-in for `anybot` points the real
// shell at a page that reports what it sees.

import { once } from "node:events";
import { constants, copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { expect } from "./fixtures";
import { eventually, SHELL, test } from "./native-desktop";

const PAGE = `<!doctype html><meta charset="utf-8">
<textarea autofocus></textarea><input type="file">
<script>
  const report = (seen) => fetch("/", { method: "POST", body: JSON.stringify(seen) });
  const read = (files) => Promise.all([...files].map(async (f) => [f.name, await f.text()]));
  addEventListener("dragover", (event) => report({ hovering: event.dataTransfer.types }));
  addEventListener("drop", async (event) => report({ dropped: await read(event.dataTransfer.files) }));
  addEventListener("change", async ({ target }) => {
    if (target.files) report({ picked: await read(target.files) });
  });
  addEventListener("paste", async ({ clipboardData: { files } }) => {
    report({ pasted: [files[0].type, (await createImageBitmap(files[0])).width] });
  });
  addEventListener("anybot-command", ({ detail }) => report(detail));

  const invoke = () => __TAURI_INTERNALS__.invoke("plugin:app|version");
  const post = async () => {
    const headers = { "Tauri-Callback": "1", "Tauri-Error": "2", "Tauri-Invoke-Key": "" };
    const request = { method: "POST", headers, body: "{}" };
    return (await fetch("ipc://localhost/plugin%3Aapp%7Cversion", request)).text();
  };
  const silence = new Promise((resolve) => setTimeout(resolve, 1500, ""));
  const attempt = async (ask) => Promise.race([ask(), silence]);
  Promise.allSettled([invoke, post].map(attempt)).then((attempts) => {
    report({ answers: attempts.map(({ value }) => value ?? "") });
  });
</script>`;

test("a page gets dropped, pasted and picked files, and commands, but no IPC @native", async ({
  engine,
  desktop,
}) => {
  const seen: Record<string, unknown> = {};
  const server = createServer(async (request, response) => {
    if (request.method === "POST") Object.assign(seen, await json(request));
    response.writeHead(200, { "content-type": "text/html" }).end(PAGE);
  }).unref();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const folder = join(engine.home, "stand-in");
  mkdirSync(folder);
  const write = (name: string, content: string) => {
    writeFileSync(join(folder, name), content, { mode: 0o700 });
    return join(folder, name);
  };
  write("anybot", `#!/bin/sh\necho http://127.0.0.1:${port}/\n`);
  copyFileSync(SHELL, join(folder, "anybot-desktop"), constants.COPYFILE_FICLONE);
  desktop.start(join(folder, "anybot-desktop"), [], { ANYBOT_HOME: folder });
  const window = await desktop.window();

  await eventually(() => seen.answers).toEqual(["", ""]);

  await desktop.copyPicture(resolve("../crates/desktop/icons/icon.png"));
  await desktop.press("ctrl+v");
  await eventually(() => seen.pasted).toEqual(["image/png", 256]);

  await desktop.drag(write("報告 100%20.txt", "first"), write("b.txt", "second"));
  await eventually(() => seen.hovering).toContain("Files");
  await desktop.run("xdotool", "mouseup", "1");
  await eventually(() => seen.dropped).toEqual([
    ["報告 100%20.txt", "first"],
    ["b.txt", "second"],
  ]);
  expect(seen.picked, "a drop is not a pick").toBeUndefined();

  await desktop.run("xdotool", "mousemove", "--window", window, "500", "500", "click", "3");
  const chooseFirstItem = async () => {
    await desktop.press("Home", "Return");
    return seen.command;
  };
  await expect.poll(chooseFirstItem, { intervals: [500] }).toBe("new-bot");

  await desktop.run("xdotool", "mousemove", "--window", window, "20", "20", "click", "1");
  await desktop.press("Tab", "space");
  await desktop.window("Select File");
  // Pasted, because the dialog completes a path while it is being typed.
  await desktop.copyText(write("path", write("c.txt", "third")));
  await desktop.press("ctrl+l", "ctrl+v");
  const confirm = async () => {
    await desktop.press("Return");
    return seen.picked;
  };
  await expect.poll(confirm, { intervals: [500] }).toEqual([["c.txt", "third"]]);
  server.close();
});
