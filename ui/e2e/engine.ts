import { type ChildProcess, execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const program = resolve(process.env.ANYBOT ?? "../target/debug/anybot");

/** Without the keys and model servers of whoever runs the tests, which the first run looks for. */
const bareEnvironment = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.endsWith("_API_KEY"))),
  OLLAMA_HOST: "",
  LM_STUDIO_HOST: "",
};

/** The real engine, on a data folder of its own. */
export class Engine {
  readonly home = mkdtempSync(join(tmpdir(), "anybot-view-"));
  /** Stands in for the person's home folder, so that no test works in a real one. */
  readonly person = mkdtempSync(join(tmpdir(), "anybot-person-"));
  readonly env = { ...bareEnvironment, ANYBOT: program, ANYBOT_HOME: this.home };
  private mayRestart = false;
  private process: ChildProcess | null = null;

  async start(variables: Record<string, string> = {}, from = program): Promise<void> {
    const engine = spawn(from, ["serve"], {
      env: { ...this.env, HOME: this.person, ...variables },
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.process = engine;
    await new Promise((ready, fail) => {
      createInterface(engine.stdout).once("line", ready);
      engine.once("error", fail);
      engine.once("exit", (status) => fail(new Error(`anybot serve ended with ${status}`)));
    });
  }

  async run(...args: string[]): Promise<string> {
    const { stdout } = await promisify(execFile)(program, args, { env: this.env });
    return stdout.trim();
  }

  async addBot(name: string): Promise<void> {
    await this.run("bot", "add", name, "--provider", "Local", "--model", "atlas-large");
  }

  async file(bot: string, name: string): Promise<string> {
    return join(await this.run("bot", "dir", bot), name);
  }

  /** Puts a copy of the program at `path`, as a package manager does. It says it was `built` then. */
  install(path: string, built?: string): void {
    this.mayRestart = true;
    const bytes = readFileSync(program);
    const seconds = (time = "") => String(Date.parse(time) / 1000);
    const own = String(execFileSync(program, ["--version"])).match(/\((.*)\)/)?.[1];
    if (built) bytes.write(seconds(built), bytes.indexOf(seconds(own)));
    writeFileSync(`${path}.new`, bytes, { mode: 0o755 });
    renameSync(`${path}.new`, path);
  }

  /** Ends it as a crash would. */
  async kill(): Promise<void> {
    const engine = this.process;
    if (engine?.kill("SIGKILL")) await once(engine, "exit");
  }

  async remove(): Promise<void> {
    await this.kill();
    // A restart leaves an engine that is not this process's child.
    if (this.mayRestart) await this.run("quit");
    for (const folder of [this.home, this.person])
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
