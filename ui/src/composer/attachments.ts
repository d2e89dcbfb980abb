import { create } from "zustand";
import { type Failure, Refusal } from "../engine/failure";
import { upload } from "../engine/files";
import { setTrouble, useEngine } from "../engine/store";
import type { BotId } from "../protocol";

/** A file in the message box. Nothing of it reaches the bot's computer until Send. */
export interface Held {
  key: number;
  file: File;
  /** From 0 to 1, while it is being sent. */
  progress?: number;
  /** Where it has been copied to, so that sending again does not copy it twice. */
  path?: string;
}

const NONE: Held[] = [];
const useHeldFiles = create<Partial<Record<BotId, Held[]>>>(() => ({}));
let lastKey = 0;

export const useHeld = (bot: BotId) => useHeldFiles((held) => held[bot] ?? NONE);
export const heldBy = (bot: BotId) => useHeldFiles.getState()[bot] ?? NONE;

export function changeHeld(bot: BotId, change: (held: Held[]) => Held[]): void {
  useHeldFiles.setState({ [bot]: change(heldBy(bot)) });
}

/** Holds the files that can be sent, and names the first reason why one cannot. */
export async function hold(bot: BotId, files: File[]): Promise<void> {
  const faults = await Promise.all(files.map(faultOf));
  const limit = useEngine.getState().limits.files;
  const fresh = files
    .filter((_, index) => !faults[index])
    .map((file) => ({ key: ++lastKey, file }));
  const all = [...heldBy(bot), ...fresh];
  changeHeld(bot, () => all.slice(0, limit));
  if (all.length > limit) faults.push({ code: "too-many-files", limit });
  setTrouble(bot, faults.find(Boolean));
}

/** Copies these files to the bot's computer, one at a time, and gives their paths. */
export async function uploadAll(bot: BotId, files: Held[]): Promise<string[]> {
  const note = (key: number, news: Partial<Held>) =>
    changeHeld(bot, (held) => held.map((one) => (one.key === key ? { ...one, ...news } : one)));
  for (const { key, path } of files) note(key, { progress: path ? 1 : 0 });
  const paths: string[] = [];
  for (const { key, file, path: known } of files) {
    // It may have been moved or changed since it was chosen.
    const fault = !known && (await faultOf(file));
    if (fault) throw new Refusal(fault);
    const path = known ?? (await upload(bot, file, (progress) => note(key, { progress })));
    note(key, { path, progress: 1 });
    paths.push(path);
  }
  return paths;
}

async function faultOf(file: File): Promise<Failure | undefined> {
  const { name, size } = file;
  const { fileBytes } = useEngine.getState().limits;
  if (size > fileBytes) return { code: "file-too-large", name, megabytes: fileBytes / 1e6 };
  // A dropped folder looks like a file until it is read.
  const start = (size > 0 ? file.slice(0, 1) : file).arrayBuffer();
  return start.then(
    () => undefined,
    () => ({ code: "unreadable", name }),
  );
}
