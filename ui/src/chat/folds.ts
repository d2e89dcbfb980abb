import type { Item, ItemId, TurnId } from "../protocol";
import type { ItemOf } from "./rows";

/** An item that has a row, with the items that it stands for. */
export interface Line {
  item: Item;
  /** On a `start_helper` call, what its helper did. The first of those stands in for an unloaded call. */
  helped?: Item[];
  /** On a message to another bot, the call that sent it. */
  call?: ItemOf<"tool-call">;
  /** On the line of a stretch of quiet runs, the notice that ends each. */
  quiet?: Item[];
  /** Those runs' own rows follow it. */
  unfolded?: boolean;
}

/** Folds away helpers' work, calls that a message or a note shows better, and runs with nothing to report. */
export function toLines(items: Item[], isUnfolded: (turn: TurnId | null) => boolean): Line[] {
  const lines = foldQuietRuns(pairMessages(nestHelpers(pairNotes(items))), isUnfolded);
  // A good run's last words are its own ending.
  return lines.filter(({ item, quiet }) => quiet || endOfRun(item)?.outcome !== "success");
}

export function endOfRun(item: Item) {
  return item.kind === "notice" && item.notice.code === "run-ended" ? item.notice : null;
}

function isAboutANote(item: Item): boolean {
  return item.kind === "notice" && "note" in item.notice;
}

/** A call that changed no note keeps its line, which says why. */
function pairNotes(items: Item[]): Item[] {
  const noted = new Set(items.filter(isAboutANote).map(({ turn_id }) => turn_id));
  const shownAsNote = (item: Item) =>
    item.kind === "tool-call" &&
    (item.tool === "remember" || item.tool === "forget") &&
    item.state === "done" &&
    noted.has(item.turn_id);
  return noted.size === 0 ? items : items.filter((item) => !shownAsNote(item));
}

function nestHelpers(items: Item[]): Line[] {
  const lines: Line[] = [];
  const work = new Map<ItemId, Item[]>();
  const open = (call: ItemId, item: Item, helped: Item[]) => {
    work.set(call, helped);
    lines.push({ item, helped });
  };
  for (const item of items) {
    if (item.helper === null || item.kind === "request") {
      if (item.kind === "tool-call" && item.tool === "start_helper") open(item.id, item, []);
      else lines.push({ item });
    } else if (!work.get(item.helper)?.push(item)) {
      open(item.helper, item, [item]);
    }
  }
  return lines;
}

/** A call that sent nothing keeps its line, which says why. */
function pairMessages(lines: Line[]): Line[] {
  const calls = new Set<ItemOf<"tool-call">>();
  const paired = new Set<Item>();
  for (const line of lines) {
    const { item } = line;
    if (item.kind === "tool-call" && item.tool === "message_bot") calls.add(item);
    if (item.kind !== "send-message" || item.direction !== "sent") continue;
    const same = [...calls].filter(
      (call) => call.turn_id === item.turn_id && messageIn(call) === item.text,
    );
    const named = same.findLast(({ title }) => title.toLowerCase() === item.name.toLowerCase());
    line.call = named ?? same.at(-1);
    if (line.call && calls.delete(line.call)) paired.add(line.call);
  }
  const aboutToSend = (item: Item) =>
    item.kind === "tool-call" && calls.has(item) && item.state === "running";
  return lines.filter(({ item }) => !paired.has(item) && !aboutToSend(item));
}

/** Rows are worked out for every frame of a reply, and a message can be long. */
const messages = new WeakMap<Item, unknown>();

function messageIn(call: ItemOf<"tool-call">): unknown {
  if (!messages.has(call)) messages.set(call, argumentOf(call, "message"));
  return messages.get(call);
}

export function argumentOf(call: { arguments: string }, name: string): string | null {
  try {
    const value: unknown = JSON.parse(call.arguments)[name];
    return typeof value === "string" ? value : null;
  } catch {
    return null;
  }
}

function foldQuietRuns(lines: Line[], isUnfolded: (turn: TurnId | null) => boolean): Line[] {
  const endings = new Map<TurnId | null, Item>();
  for (const { item } of lines) {
    const end = endOfRun(item);
    if (end?.quiet && end.outcome === "success" && item.turn_id !== null)
      endings.set(item.turn_id, item);
  }
  // The person's own words are never hidden.
  for (const { item } of lines) if (item.kind === "user") endings.delete(item.turn_id);

  const parts: (Line & { inside?: Line[] })[] = [];
  for (const line of lines) {
    const ending = endings.get(line.item.turn_id);
    const stretch = parts.at(-1);
    if (!ending) {
      parts.push(line);
    } else if (stretch?.quiet && stretch.inside) {
      if (stretch.quiet.at(-1) !== ending) stretch.quiet.push(ending);
      stretch.inside.push(line);
    } else {
      parts.push({ item: ending, quiet: [ending], inside: [line] });
    }
  }
  // Nor is a write to memory, which shapes every later turn.
  return parts.flatMap(({ inside = [], ...line }) =>
    line.quiet?.some(({ turn_id }) => isUnfolded(turn_id))
      ? [{ ...line, unfolded: true }, ...inside]
      : [line, ...inside.filter(({ item }) => isAboutANote(item))],
  );
}
