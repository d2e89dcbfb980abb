import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import type { Engine } from "./engine";
import { test as base, expect } from "./fixtures";

export const SHELL = resolve(process.env.ANYBOT_DESKTOP ?? "../target/debug/anybot-desktop");
/** The system's own, which has the GTK bindings. */
const PYTHON = "/usr/bin/python3";

type Environment = Record<string, string | undefined>;

export interface Panel {
  shown: { icon: string; tooltip: string; menu: string[] } | null;
  choose(label: string): void;
  clickIcon(): void;
}

/** Asks often, since most of these tests' time is spent waiting for small things. */
export function eventually<T>(ask: () => T | Promise<T>, message?: string) {
  return expect.poll(ask, { intervals: [100], message });
}

/** A private screen, session bus and window manager, and the programs started on them. */
export class Desktop {
  readonly env: Environment;
  private readonly started: ChildProcess[] = [];

  constructor(engine: Engine) {
    this.env = {
      ...engine.env,
      PATH: `${dirname(engine.env.ANYBOT ?? "")}${delimiter}${process.env.PATH}`,
      LC_ALL: "C.UTF-8",
      GDK_BACKEND: "x11",
      NO_AT_BRIDGE: "1",
    };
  }

  async logIn(): Promise<void> {
    const screen = this.start("Xvfb", [
      "-displayfd",
      "1",
      "-screen",
      "0",
      "1400x900x24",
      "-noreset",
    ]);
    this.env.DISPLAY = `:${await firstLine(screen)}`;
    const bus = this.start("dbus-daemon", ["--config-file=e2e/native-bus.conf", "--print-address"]);
    this.env.DBUS_SESSION_BUS_ADDRESS = await firstLine(bus);
    await firstLine(this.start("openbox", ["--startup", "echo ready"]));
  }

  async logOut(): Promise<void> {
    for (const child of this.started.toReversed()) {
      if (child.kill()) await once(child, "exit");
    }
  }

  start(program: string, args: string[] = [], env: Environment = {}): ChildProcess {
    const child = spawn(program, args, { env: { ...this.env, ...env } });
    child.stderr.on("data", (text) => base.info().attach(program, { body: String(text) }));
    this.started.push(child);
    return child;
  }

  async run(program: string, ...args: string[]): Promise<string> {
    return (await promisify(execFile)(program, args, { env: this.env })).stdout.trim();
  }

  async press(...keys: string[]): Promise<void> {
    await this.run("xdotool", "key", "--delay", "60", ...keys);
  }

  async type(text: string): Promise<void> {
    await this.run("xdotool", "type", "--delay", "25", "--", text);
  }

  async windows(title = "AnyBot"): Promise<string[]> {
    const search = this.run("xdotool", "search", "--onlyvisible", "--name", `^${title}$`);
    return (await search.catch(() => "")).split("\n").filter(Boolean);
  }

  /** Waits for the one window of this title to be in front. */
  async window(title = "AnyBot"): Promise<string> {
    const active = () => this.run("xdotool", "getactivewindow").catch(() => "");
    const isInFront = async () => {
      const windows = await this.windows(title);
      return windows.length === 1 && windows[0] === (await active());
    };
    await eventually(isInFront, `one window named ${title}, in front`).toBe(true);
    return active();
  }

  /** The page gives the shell no signal, so look: the sidebar comes with the message box. */
  async chat(): Promise<string> {
    const window = await this.window();
    const format = "%[pixel:p{3,400}]|%[pixel:p{290,400}]";
    const colours = async () =>
      new Set(
        (await this.run("import", "-silent", "-window", window, "-format", format, "info:")).split(
          "|",
        ),
      ).size;
    await eventually(colours, "the sidebar").toBe(2);
    return window;
  }

  async size(window: string): Promise<string | undefined> {
    return (await this.run("xdotool", "getwindowgeometry", window)).match(/\d+x\d+/)?.[0];
  }

  async addPanel(): Promise<Panel> {
    const host = this.start(PYTHON, ["e2e/native-panel.py"]);
    const choose = (label: string) => host.stdin?.write(`${label}\n`);
    const panel: Panel = { shown: null, choose, clickIcon: () => choose("") };
    const drawn = lines(host).on("line", (line) => {
      panel.shown = JSON.parse(line);
    });
    await once(drawn, "line");
    return panel;
  }

  /** Drags files from another program to the middle of the screen, and holds them there. */
  async drag(...paths: string[]): Promise<void> {
    this.start(PYTHON, ["e2e/native-drag.py", ...paths]);
    const source = await this.window("Files");
    await this.run("xdotool", "mousemove", "--window", source, "20", "20", "mousedown", "1");
    for (const step of [60, 100, 400, 420, 440]) {
      await this.run("xdotool", "mousemove", `${step}`, `${step}`);
      await sleep(150);
    }
  }

  async copyPicture(path: string): Promise<void> {
    this.start("xclip", ["-quiet", "-selection", "clipboard", "-target", "image/png", path]);
    await eventually(() => this.clipboard("TARGETS")).toContain("image/png");
  }

  async copyText(file: string): Promise<void> {
    this.start("xclip", ["-quiet", "-selection", "clipboard", file]);
    await eventually(() => this.clipboard()).toBe(readFileSync(file, "utf8"));
  }

  clipboard(target = "UTF8_STRING"): Promise<string> {
    return this.run("xclip", "-out", "-selection", "clipboard", "-target", target).catch(() => "");
  }
}

function lines(child: ChildProcess) {
  if (!child.stdout) throw new Error(`${child.spawnfile} has no output`);
  return createInterface(child.stdout);
}

function firstLine(child: ChildProcess): Promise<string> {
  return new Promise((printed, fail) => {
    lines(child).once("line", printed);
    child.once("error", fail);
    child.once("exit", (status) => fail(new Error(`${child.spawnfile} ended with ${status}`)));
  });
}

export async function expectExit(child: ChildProcess, status: number): Promise<void> {
  await eventually(() => child.exitCode ?? child.signalCode, "the exit status").toBe(status);
}

export function hasWebProcess({ pid }: ChildProcess): boolean {
  const read = (path: string) => {
    try {
      return readFileSync(path, "utf8");
    } catch {
      return "";
    }
  };
  return readdirSync(`/proc/${pid}/task`)
    .flatMap((thread) => read(`/proc/${pid}/task/${thread}/children`).split(" "))
    .some((child) => read(`/proc/${child}/comm`).startsWith("WebKitWebProc"));
}

export const test = base.extend<{ desktop: Desktop }>({
  desktop: async ({ engine }, provide) => {
    const desktop = new Desktop(engine);
    try {
      await desktop.logIn();
      await provide(desktop);
    } finally {
      await desktop.logOut();
      // The shell may have started another engine.
      await engine.run("quit");
    }
  },
});
