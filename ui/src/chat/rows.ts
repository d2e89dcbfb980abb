import type { LoadedChat } from "../engine/transcript";
import type { Item, TurnId, Usage } from "../protocol";
import { type Line, toLines } from "./folds";

/** A message after this long a silence is given its time. */
const PAUSE_MS = 60 * 60_000;

export type ItemOf<Kind extends Item["kind"]> = Extract<Item, { kind: Kind }>;

/** An item, and what its neighbours say about how to draw it. */
export interface Row extends Line {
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
  /** It is the call that an open request is about. */
  asking: boolean;
  /** Only changed files and their undoing follow it in the chat. */
  atEnd: boolean;
  /** On the latest row of a finished turn: what the turn used. */
  usage: Usage | undefined;
  /** There too, if the turn has no card of changes: its calls that wrote a file. */
  written: ItemOf<"tool-call">[] | undefined;
}

interface Setting {
  runningTurn: TurnId | null;
  dayOf(ms: number): string;
  /** Whether the person has opened this quiet run. */
  isUnfolded(turn: TurnId | null): boolean;
}

export function toRows(
  { items, older, newer, usage }: Omit<LoadedChat, "bot" | "visit">,
  { runningTurn, dayOf, isUnfolded }: Setting,
): Row[] {
  const asking = askingCall(items);
  const written = writesByTurn(items);
  const lines = toLines(items, isUnfolded);
  const end = newer ? lines.length : lines.findLastIndex(({ item }) => !isAboutFiles(item));
  const movedOn = new Set<TurnId | null>(newer ? [items.at(-1)?.turn_id ?? null] : []);
  const endedByNotice = new Set<TurnId | null>();
  const rows: Row[] = [];
  for (const [index, line] of [...lines.entries()].reverse()) {
    const { item } = line;
    const turn = item.turn_id;
    const above = lines[index - 1];
    const before = (!above?.unfolded && above?.quiet?.at(-1)) || above?.item;
    const notice = item.kind === "notice" ? item.notice.code : null;
    const ending = notice === "stopped" || notice === "interrupted";
    const closing = ending || notice === "failed" || notice === "run-ended";
    const byBot = item.kind !== "user" && !closing && !isAboutFiles(item);
    const live = turn !== null && turn === runningTurn;
    const latest = !movedOn.has(turn);
    const closes = turn !== null && byBot && latest && !live;
    rows.push({
      ...line,
      live,
      latest,
      explained: endedByNotice.has(turn),
      dated: before ? followsPause(before, item, dayOf) : !older,
      turnsAround: before !== undefined && (before.kind === "user") !== (item.kind === "user"),
      asking: item === asking || item.id === asking?.helper,
      atEnd: index >= end,
      usage: closes ? usage[turn] : undefined,
      written: closes ? written.get(turn) : undefined,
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

/** Older turns have no record of changes, and nor has one in a folder too large to record. */
function writesByTurn(items: Item[]): Map<TurnId | null, ItemOf<"tool-call">[]> {
  const turns = new Map<TurnId | null, ItemOf<"tool-call">[]>();
  for (const item of items) {
    if (item.kind === "changes") turns.delete(item.turn_id);
    if (item.kind !== "tool-call" || item.detail?.type !== "change") continue;
    if (!turns.get(item.turn_id)?.push(item)) turns.set(item.turn_id, [item]);
  }
  return turns;
}

/** These follow a turn's last words without taking their place. */
function isAboutFiles(item: Item): boolean {
  return item.kind === "changes" || (item.kind === "notice" && "restored" in item.notice);
}

/** Calls run in order, so it is the first that still waits. A site is asked about by a running one. */
function askingCall(items: Item[]): Item | undefined {
  const request = items.findLast((item) => isOpenRequest(item) && !("host" in item.subject));
  if (!request) return undefined;
  const waiting = items.filter(
    (item) =>
      item.turn_id === request.turn_id && item.kind === "tool-call" && item.state === "queued",
  );
  // The bot's own later calls wait for its helpers.
  return waiting.find(({ helper }) => helper !== null) ?? waiting[0];
}

function isOpenRequest(item: Item): item is ItemOf<"request"> {
  return item.kind === "request" && item.state.type === "open";
}

/** Whether the transcript itself already shows that the bot is at work, or why it is not. */
export function showsActivity({ item, call, live }: Row): boolean {
  if (!live) return false;
  if (call) return call.state === "running";
  if (item.kind === "tool-call") return item.state === "running" || item.recording !== null;
  return ("state" in item && item.state === "streaming") || isOpenRequest(item);
}
