import type { Language } from "../protocol";

export const DAY_MS = 86_400_000;

export type Formats = ReturnType<typeof formats>;

/** Dates and numbers as the person writes them. `zone` is null for the system's. */
export function formats(language: Language, zone: string | null, preferred: readonly string[]) {
  // English is written in many regions, and the system knows which.
  const locale = (language === "en" && preferred.find(isEnglishTag)) || language;
  const timeZone = zone !== null && isKnownZone(zone) ? zone : undefined;
  const dates = (options: Intl.DateTimeFormatOptions, tag = locale) =>
    once(() => new Intl.DateTimeFormat(tag, { timeZone, ...options }));
  const numbers = (options: Intl.NumberFormatOptions) =>
    once(() => new Intl.NumberFormat(locale, options));

  const numeric = dates({ year: "numeric", month: "2-digit", day: "2-digit" }, "en-US");
  const clock = dates({ timeStyle: "short" });
  const thisYear = dates({ weekday: "short", month: "short", day: "numeric" });
  const anyYear = dates({ dateStyle: "medium" });
  const monthAndDay = dates({ month: "short", day: "numeric" });
  const calendar = dates({ month: "short", day: "numeric", timeZone: "UTC" });
  const relative = once(() => new Intl.RelativeTimeFormat(locale, { numeric: "auto" }));
  const whole = numbers({ maximumFractionDigits: 0 });
  const tenths = numbers({ maximumFractionDigits: 1 });
  const compact = numbers({ notation: "compact", maximumFractionDigits: 1 });
  const cents = numbers({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
  const fractions = numbers({ minimumFractionDigits: 2, maximumFractionDigits: 4 });

  /** `YYYY-MM-DD`, as the engine names days. */
  const dayOf = (ms: number) =>
    numeric()
      .format(ms)
      .replace(/(\d+)\/(\d+)\/(\d+)/, "$3-$1-$2");
  const daysAgo = (ms: number, now: number) =>
    (Date.parse(dayOf(now)) - Date.parse(dayOf(ms))) / DAY_MS;
  const date = (ms: number, now: number, usual: typeof thisYear) =>
    (dayOf(ms).slice(0, 4) === dayOf(now).slice(0, 4) ? usual : anyYear)().format(ms);

  function day(ms: number, now = Date.now()): string {
    const ago = daysAgo(ms, now);
    if (Math.abs(ago) > 1) return date(ms, now, thisYear);
    return relative()
      .format(-ago, "day")
      .replace(/^./, (first) => first.toUpperCase());
  }

  return {
    dayOf,
    day,
    time: (ms: number) => clock().format(ms),
    /** Around New Year, the weekday still says more than the year. */
    moment(ms: number, now = Date.now()): string {
      const days = Math.abs(daysAgo(ms, now));
      return `${days > 1 && days < 90 ? thisYear().format(ms) : day(ms, now)} ${clock().format(ms)}`;
    },
    /** The time for today, and otherwise the date. */
    brief: (ms: number, now = Date.now()) =>
      daysAgo(ms, now) === 0 ? clock().format(ms) : date(ms, now, monthAndDay),
    /** The date and the time, which stay true however long they are on the screen. */
    stamp: (ms: number, now = Date.now()) => `${date(ms, now, monthAndDay)} ${clock().format(ms)}`,
    calendarDay: (day: string) => calendar().format(Date.parse(day)),
    list: (names: string[]) => names.join(language === "en" ? ", " : "、"),
    count: (count: number) => whole().format(count),
    shortCount: (count: number) => compact().format(count),
    dollars(dollars: number): string {
      if (dollars > 0 && dollars < 0.0001) return "< US$0.0001";
      return `US$${(dollars < 0.1 ? fractions : cents)().format(dollars)}`;
    },
    bytes(bytes: number): string {
      if (bytes < 1000) return `${bytes} B`;
      if (bytes < 999_500) return `${whole().format(bytes / 1000)} KB`;
      return `${tenths().format(bytes / 1e6)} MB`;
    },
  };
}

/** A formatter takes milliseconds to make, so each waits until it is needed. */
function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

function isEnglishTag(tag: string): boolean {
  return /^en-[A-Z]{2}$/.test(tag);
}

/** The engine's list of zones can be newer than the browser's. */
function isKnownZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}
