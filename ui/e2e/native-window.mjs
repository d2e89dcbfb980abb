// Types a request into the real native window and waits for the turn that it starts.
//
//   xvfb-run dbus-run-session node native-window.mjs REQUEST SCREENSHOT.png
//
// ANYBOT and ANYBOT_DESKTOP name the two programs, and ANYBOT_HOME holds exactly one bot.
// The exit status is 0 when the turn succeeds, 1 otherwise, and 2 for wrong usage.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const START_MS = 120_000;
const TURN_MS = 15 * 60_000;

const [request, screenshot] = process.argv.slice(2);
const { ANYBOT, ANYBOT_DESKTOP, ANYBOT_HOME } = process.env;
if (!request || !screenshot || !ANYBOT || !ANYBOT_DESKTOP || !ANYBOT_HOME) {
  console.error(
    "usage: ANYBOT=… ANYBOT_DESKTOP=… ANYBOT_HOME=… native-window.mjs REQUEST SCREENSHOT",
  );
  process.exit(2);
}

const env = {
  ...process.env,
  PATH: `${dirname(resolve(ANYBOT))}${delimiter}${process.env.PATH}`,
  GDK_BACKEND: "x11",
  NO_AT_BRIDGE: "1",
};
const started = [];
let fault = null;

async function run(program, ...args) {
  const { stdout } = await promisify(execFile)(program, args, { env, maxBuffer: 1 << 26 });
  return stdout.trim();
}

async function list(...args) {
  const lines = (await run(ANYBOT, ...args, "--json")).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

function start(program) {
  const child = spawn(program, [], { env, stdio: ["ignore", "ignore", "inherit"] });
  const ended = (cause) => {
    fault ??= new Error(`${program} ended early: ${cause}`);
  };
  child.once("error", ended).once("exit", (status, signal) => ended(status ?? signal));
  started.push(child);
}

/** Asks until the answer is truthy. A question that fails counts as not yet. */
async function until(what, limitMs, ask) {
  const deadline = Date.now() + limitMs;
  let lastError = "";
  while (Date.now() < deadline) {
    if (fault) throw fault;
    const answer = await ask().catch((error) => {
      lastError = `: ${error.message}`;
    });
    if (answer) return answer;
    await sleep(400);
  }
  throw new Error(`gave up waiting for ${what}${lastError}`);
}

/** The page gives the window no signal, so look: the sidebar comes with the focused message box. */
async function showsSidebar(window) {
  const pixels = "%[pixel:p{3,300}]|%[pixel:p{285,300}]";
  const [sidebar, pane] = (
    await run("import", "-silent", "-window", window, "-format", pixels, "info:")
  ).split("|");
  return sidebar !== pane;
}

/** A fingerprint of the transcript's pixels, clear of the blinking caret. */
function transcriptPixels(window) {
  return run(
    "import",
    "-silent",
    "-window",
    window,
    "-crop",
    "700x560+300+60",
    "-format",
    "%#",
    "info:",
  );
}

async function ask() {
  const bots = await list("bot", "list");
  if (bots.length !== 1) throw new Error(`expected one bot, found ${bots.length}`);
  const name = bots[0].name;
  const earlier = (await list("turns", name)).length;

  start("openbox");
  await until("the window manager", START_MS, () => run("xdotool", "get_desktop"));
  start(ANYBOT_DESKTOP);
  const window = await until("the window", START_MS, () =>
    run("xdotool", "search", "--onlyvisible", "--limit", "1", "--name", "^AnyBot$"),
  );
  try {
    await until("the chat", START_MS, () => showsSidebar(window));
    await run("xdotool", "windowactivate", "--sync", window);
    const before = await transcriptPixels(window);
    await run("xdotool", "type", "--delay", "25", "--", request);
    await run("xdotool", "key", "Return");
    await until("the request to arrive as typed", START_MS, async () => {
      const said = (await list("history", name)).findLast(({ kind }) => kind === "user");
      return said?.text.trim() === request.trim();
    });
    const turn = await until("the turn", TURN_MS, async () => (await list("turns", name))[earlier]);
    await until(
      "the window to draw the turn",
      START_MS,
      async () => (await transcriptPixels(window)) !== before,
    );
    // Time for the window to draw the turn's end.
    await sleep(1000);
    return turn.outcome;
  } finally {
    await run("import", "-silent", "-window", window, resolve(screenshot)).catch(console.error);
  }
}

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => {
    fault ??= new Error(`stopped by ${signal}`);
  });
}

const engineWasRunning = await run(ANYBOT, "status", "--no-start").then(Boolean, () => false);
try {
  const outcome = await ask();
  console.log(`The turn ended in: ${outcome}`);
  process.exitCode = outcome === "success" ? 0 : 1;
} catch (error) {
  console.error(`native-window: ${error.message}`);
  process.exitCode = 1;
} finally {
  for (const child of started.toReversed()) {
    if (child.kill()) await once(child, "exit");
  }
  if (!engineWasRunning) await run(ANYBOT, "quit");
}
