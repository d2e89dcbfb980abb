import type { LoadedChat } from "../engine/transcript";
import { insideFolder } from "../files/kinds";
import type { Item, TurnId, Usage } from "../protocol";

/** A message after this long a silence is given its time. */
const PAUSE_MS = 60 * 60_000;

export type ItemOf<Kind extends Item["kind"]> = Extract<Item, { kind: Kind }>;

export interface ChangedFile {
  path: string;
  created: boolean;
}

/** An item, and what its neighbours say about how to draw it. */
export interface Row {
  item: Item;
  /** Its turn is still running. */
  live: boolean;
  /** The bot has done nothing since, in that turn. */
  latest: boolean;
  /** A later notice of its turn already says that it was stopped or interrupted. */
  explained: boolean;
  /** The day and time stand above it. */
  dated: boolean;
  /** The item before it is from the other side. */
  turnsAround: boolean;
  /** On the latest row of a finished turn: what the turn wrote, and what it used. */
  files: ChangedFile[];
  usage: Usage | undefined;
}

interface Setting {
  runningTurn: TurnId | null;
  folder: string;
  dayOf(ms: number): string;
}

const NO_FILES: ChangedFile[] = [];

export function toRows(
  { items, older, newer, usage }: Omit<LoadedChat, "bot" | "visit">,
  { runningTurn, folder, dayOf }: Setting,
): Row[] {
  const files = filesByTurn(items, folder);
  const movedOn = new Set<TurnId | null>(newer ? [items.at(-1)?.turn_id ?? null] : []);
  const endedByNotice = new Set<TurnId | null>();
  const rows: Row[] = [];
  for (const [index, item] of [...items.entries()].reverse()) {
    const turn = item.turn_id;
    const before = items[index - 1];
    const notice = item.kind === "notice" ? item.notice.code : null;
    const ending = notice === "stopped" || notice === "interrupted";
    const byBot = item.kind !== "user" && notice !== "failed" && !ending;
    const live = turn !== null && turn === runningTurn;
    const latest = !movedOn.has(turn);
    const closes = turn !== null && byBot && latest && !live;
    rows.push({
      item,
      live,
      latest,
      explained: endedByNotice.has(turn),
      dated: before ? followsPause(before, item, dayOf) : !older,
      turnsAround: before !== undefined && (before.kind === "user") !== (item.kind === "user"),
      files: (closes && files.get(turn)) || NO_FILES,
      usage: closes ? usage[turn] : undefined,
    });
    if (ending) endedByNotice.add(turn);
    if (byBot) movedOn.add(turn);
  }
  return rows.reverse();
}

function followsPause(before: Item, item: Item, dayOf: Setting["dayOf"]): boolean {
  if (item.at_ms - before.at_ms >= PAUSE_MS) return true;
  // Days begin on a quarter of an hour in every zone, which spares most items the calendar.
  const quarter = ({ at_ms }: Item) => Math.floor(at_ms / (15 * 60_000));
  return quarter(before) !== quarter(item) && dayOf(before.at_ms) !== dayOf(item.at_ms);
}

function filesByTurn(items: Item[], folder: string): Map<TurnId | null, ChangedFile[]> {
  const turns = new Map<TurnId | null, ChangedFile[]>();
  for (const item of items) {
    if (item.kind !== "tool-call" || item.detail?.type !== "change") continue;
    const path = item.computer === "bot" && insideFolder(item.detail.path, folder);
    const files = turns.get(item.turn_id) ?? [];
    if (!path || files.some((file) => file.path === path)) continue;
    const created = item.detail.diff.includes("\n@@ -0,0 ");
    turns.set(item.turn_id, [...files, { path, created }]);
  }
  return turns;
}

/** Whether the transcript itself already shows that the bot is at work. */
export function showsActivity({ item, live }: Row): boolean {
  return live && "state" in item && (item.state === "streaming" || item.state === "running");
}
