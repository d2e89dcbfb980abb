import type { Changes, FileChange } from "../protocol";

const MOST_SHOWN = 5;

/** What a card shows, and how many there are in all. A folder goes without saying beside its files. */
export function shortlist({ added, changed, removed, files }: Changes) {
  const holds = (folder: FileChange, { computer, kind, path }: FileChange) =>
    computer === folder.computer && kind === folder.kind && path.startsWith(`${folder.path}/`);
  const telling = files.filter((one) => !files.some((other) => holds(one, other)));
  const total = added + changed + removed;
  const whole = files.length === total && telling.length <= MOST_SHOWN;
  return { files: telling.slice(0, MOST_SHOWN), count: whole ? telling.length : total };
}
