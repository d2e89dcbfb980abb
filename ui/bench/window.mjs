// Measures the native window at rest, beside a blank Tauri window.
//
//   xvfb-run -a dbus-run-session node ui/bench/window.mjs
//
// ANYBOT, ANYBOT_DESKTOP and BLANK_WINDOW name the programs. The exit status is 1 on a miss.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const MOST_CPU_PERCENT = 0.5;
const MOST_MEMORY_RATIO = 1.3;
const SETTLE_MS = 15_000;
const SAMPLE_MS = 30_000;
const PATIENCE_MS = 120_000;
const REPLY =
  "Here is **the plan**:\n\n1. Read `notes.md`\n2. Sum it up\n\n| Day | Task |\n|---|---|\n| Monday | Read |";

const { ANYBOT, ANYBOT_DESKTOP, BLANK_WINDOW } = process.env;
if (!ANYBOT || !ANYBOT_DESKTOP || !BLANK_WINDOW) {
  console.error("usage: ANYBOT=… ANYBOT_DESKTOP=… BLANK_WINDOW=… window.mjs");
  process.exit(2);
}

const home = mkdtempSync(join(tmpdir(), "anybot-bench-"));
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.endsWith("_API_KEY"))),
  PATH: `${dirname(resolve(ANYBOT))}${delimiter}${process.env.PATH}`,
  ANYBOT_HOME: join(home, "anybot"),
  XDG_DATA_HOME: join(home, "data"),
  XDG_CACHE_HOME: join(home, "cache"),
  OLLAMA_HOST: "",
  LM_STUDIO_HOST: "",
  GDK_BACKEND: "x11",
  NO_AT_BRIDGE: "1",
};

async function run(program, ...args) {
  return (await promisify(execFile)(program, args, { env })).stdout.trim();
}

/** Runs `work` while a program runs. */
async function beside(program, work) {
  const child = spawn(program, [], { env, stdio: "ignore" });
  await once(child, "spawn");
  try {
    return await work(child.pid);
  } finally {
    if (child.kill()) await once(child, "exit");
  }
}

async function until(what, ask) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(300)) {
    const answer = await ask().catch(() => null);
    if (answer) return answer;
  }
  throw new Error(`gave up waiting for ${what}`);
}

function proc(path) {
  return readFileSync(`/proc/${path}`, "utf8");
}

/** The engine is started apart from the window, so it is never in the window's tree. */
function tree(pid) {
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (thread) => proc(`${pid}/task/${thread}/children`).match(/\d+/g) ?? [],
  );
  return [pid, ...children.flatMap(tree)];
}

function total(root, measure) {
  return tree(root).reduce((sum, pid) => sum + measure(pid), 0);
}

/** User and system time, with that of children that have ended. */
function ticks(pid) {
  const fields = proc(`${pid}/stat`).split(") ").at(-1).split(" ");
  return fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
}

function mebibytes(pid) {
  return Number(proc(`${pid}/smaps_rollup`).match(/^Pss:\s+(\d+)/m)[1]) / 1024;
}

async function atRest(pid) {
  const ticksPerSecond = Number(await run("getconf", "CLK_TCK"));
  await sleep(SETTLE_MS);
  const [before, start] = [total(pid, ticks), performance.now()];
  await sleep(SAMPLE_MS);
  const [spent, seconds] = [total(pid, ticks) - before, (performance.now() - start) / 1000];
  return { cpu: (100 * spent) / ticksPerSecond / seconds, memory: total(pid, mebibytes) };
}

async function inFront(title) {
  const window = await until(`the window ${title}`, () =>
    run("xdotool", "search", "--onlyvisible", "--limit", "1", "--name", `^${title}$`),
  );
  await run("xdotool", "windowactivate", "--sync", window);
  return window;
}

async function say(text) {
  await run("xdotool", "type", "--delay", "25", text);
  await run("xdotool", "key", "Return");
  await until("the message", async () => (await run(ANYBOT, "history", "Scout")).includes(text));
}

async function measureChat(pid) {
  const window = await inFront("AnyBot");
  await until("the sidebar", async () => {
    const format = "%[pixel:p{3,400}]|%[pixel:p{290,400}]";
    const colours = await run("import", "-silent", "-window", window, "-format", format, "info:");
    return new Set(colours.split("|")).size === 2;
  });
  await say("What is the plan");
  const found = await atRest(pid);
  // This arrives only if the message box had the focus all along.
  await say("Thank you");
  return found;
}

async function measureBlank(pid) {
  await inFront("Blank");
  await until("the blank page", async () =>
    tree(pid).some((member) => proc(`${member}/comm`).startsWith("WebKitWebProc")),
  );
  return atRest(pid);
}

const model = createServer((request, response) => {
  request.resume();
  if (request.method !== "POST") return response.end('{"data":[{"id":"scripted"}]}');
  const chunk = { choices: [{ index: 0, delta: { content: REPLY }, finish_reason: "stop" }] };
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
});

function report(measure, found, target, met) {
  console.log(`| ${measure} | ${found} | ${target} | ${met ? "yes" : "NO"} |`);
  if (!met) process.exitCode = 1;
}

try {
  await once(model.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${model.address().port}/v1`;
  await run(ANYBOT, "provider", "add", "Local", "--kind", "compatible", "--base-url", address);
  await run(ANYBOT, "bot", "add", "Scout", "--provider", "Local", "--model", "scripted");
  for (const text of ["Hello", "Plan my week"]) await run(ANYBOT, "send", "Scout", text);

  // One after the other, since two at once would share their libraries' pages.
  const [chat, blank] = await beside("openbox", async () => {
    await until("the window manager", () => run("xdotool", "get_desktop"));
    return [await beside(ANYBOT_DESKTOP, measureChat), await beside(BLANK_WINDOW, measureBlank)];
  });
  const ratio = chat.memory / blank.memory;
  report(
    "The window at rest, message box focused: CPU",
    `${chat.cpu.toFixed(2)}% of a core`,
    `under ${MOST_CPU_PERCENT}%`,
    chat.cpu < MOST_CPU_PERCENT,
  );
  report(
    "The window at rest: memory (PSS) against a blank Tauri window",
    `${ratio.toFixed(2)} times (${chat.memory.toFixed(0)} MiB against ${blank.memory.toFixed(0)})`,
    `at most ${MOST_MEMORY_RATIO} times`,
    ratio <= MOST_MEMORY_RATIO,
  );
} finally {
  await run(ANYBOT, "quit");
  model.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
