import { DAY_MS } from "../i18n/formats";
import type { DayUsage, Usage } from "../protocol";

export interface Tally {
  /** Uncached tokens, which is what a cap counts. */
  tokens: number;
  /** The part of the cost that is known. */
  dollars: number;
  /** Some of it had no price. */
  unpriced: boolean;
}

export type Measure = "tokens" | "dollars";

export function tally(usage: Usage[]): Tally {
  const sum = (part: (one: Usage) => number) => usage.reduce((all, one) => all + part(one), 0);
  return {
    tokens: sum((one) => Math.max(0, one.input_tokens - one.cached_tokens) + one.output_tokens),
    dollars: sum((one) => one.dollars ?? 0),
    unpriced: usage.some((one) => one.dollars === null),
  };
}

export interface Day {
  day: string;
  usage: DayUsage[];
}

/** The last `count` days, oldest first, including those on which nothing was used. */
export function byDay(usage: DayUsage[], today: string, count: number): Day[] {
  return Array.from({ length: count }, (_, index) => {
    const day = new Date(Date.parse(today) - (count - 1 - index) * DAY_MS)
      .toISOString()
      .slice(0, 10);
    return { day, usage: usage.filter((one) => one.day === day) };
  });
}

/** A round number at or above `value`, whose half is round too. */
export function roundCeiling(value: number): number {
  if (value <= 0) return 1;
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * ([1, 2, 3, 4, 6, 8].find((step) => step * unit >= value) ?? 10);
}
