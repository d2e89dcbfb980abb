import type { Item, TurnId } from "../protocol";

export type ItemOf<Kind extends Item["kind"]> = Extract<Item, { kind: Kind }>;

/** An item, and what its neighbours say about how to draw it. */
export interface Row {
  item: Item;
  /** Its turn is still running. */
  live: boolean;
  /** The bot has done nothing since, in that turn. */
  latest: boolean;
  /** A later notice of its turn already says that it was stopped or interrupted. */
  explained: boolean;
}

export function toRows(items: Item[], runningTurn: TurnId | null): Row[] {
  const movedOn = new Set<TurnId | null>();
  const endedByNotice = new Set<TurnId | null>();
  return items
    .toReversed()
    .map((item) => {
      const turn = item.turn_id;
      const row = {
        item,
        live: turn !== null && turn === runningTurn,
        latest: !movedOn.has(turn),
        explained: endedByNotice.has(turn),
      };
      const notice = item.kind === "notice" ? item.notice.code : null;
      if (notice === "stopped" || notice === "interrupted") endedByNotice.add(turn);
      else if (item.kind !== "user" && notice !== "failed") movedOn.add(turn);
      return row;
    })
    .reverse();
}

/** Whether the transcript itself already shows that the bot is at work. */
export function showsActivity({ item, live }: Row): boolean {
  return live && "state" in item && (item.state === "streaming" || item.state === "running");
}
