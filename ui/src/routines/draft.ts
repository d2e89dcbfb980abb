import { numberOrNull } from "../design/numberOrNull";
import { addressFrom } from "../live/address";
import type {
  Frequency,
  RoutineDraft,
  RoutineSettings,
  Schedule,
  Trigger,
  WebhookSource,
  Weekday,
} from "../protocol";

export const frequencies = [
  "once",
  "minutely",
  "hourly",
  "daily",
  "weekly",
  "monthly",
  "yearly",
] as const;
export const weekdays = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"] as const;
export const sources = ["github", "sentry", "pagerduty", "bearer"] as const;
export const starts = ["schedule", "webhook", "watch", "page", "folder"] as const;

/** A routine as it is being typed. It keeps the fields that are out of sight, but never sends them. */
export interface Form {
  name: string;
  prompt: string;
  start: (typeof starts)[number];
  frequency: Frequency;
  interval: string;
  days: Weekday[];
  /** How the day of a month is named. */
  dayBy: "number" | "weekday";
  monthDay: number;
  week: number;
  weekday: Weekday;
  month: number;
  time: string;
  timezone: string | null;
  date: string;
  until: string;
  source: WebhookSource;
  events: string;
  command: string;
  url: string;
  selector: string;
  computer: string;
  path: string;
  check: string;
  capTokens: string;
  capDollars: string;
}

export interface FormProps {
  form: Form;
  change(changes: Partial<Form>): void;
}

const USUAL: Schedule = { frequency: "daily", time: "09:00" };

export function formOf(settings: RoutineSettings | undefined, tomorrow: string): Form {
  const schedule = settings?.schedule ?? USUAL;
  const { frequency, weekdayOfMonth, monthDay } = schedule;
  const trigger = settings?.trigger;
  return {
    name: settings?.name ?? "",
    prompt: settings?.prompt ?? "",
    start: trigger?.type ?? "schedule",
    frequency,
    interval: String(schedule.interval ?? 1),
    days: schedule.daysOfWeek ?? ["MO"],
    dayBy: weekdayOfMonth ? "weekday" : "number",
    monthDay: monthDay ?? 1,
    week: weekdayOfMonth?.week ?? 1,
    weekday: weekdayOfMonth?.day ?? "MO",
    month: schedule.month ?? 1,
    time: schedule.time ?? "09:00",
    timezone: schedule.timezone ?? null,
    date: schedule.date ?? tomorrow,
    until: schedule.until ?? "",
    source: trigger?.type === "webhook" ? trigger.source : "github",
    events: trigger?.type === "webhook" ? trigger.events.join(", ") : "",
    command: trigger?.type === "watch" ? trigger.command : "",
    url: trigger?.type === "page" ? trigger.url : "",
    selector: (trigger?.type === "page" && trigger.selector) || "",
    computer: trigger?.type === "folder" ? trigger.computer : "bot",
    path: trigger?.type === "folder" ? trigger.path : "",
    check: settings?.check ?? "",
    capTokens: String(settings?.cap.tokens ?? ""),
    capDollars: String(settings?.cap.dollars ?? ""),
  };
}

export function hasSchedule({ start }: Form): boolean {
  return start === "schedule" || start === "watch" || start === "page";
}

/** Which of a schedule's controls its frequency has. */
export function controlsOf({ frequency, dayBy }: Form) {
  const byMonth = frequency === "monthly" || frequency === "yearly";
  return {
    repeats: frequency !== "once",
    time: frequency !== "minutely" && frequency !== "hourly",
    days: frequency === "weekly",
    dayBy: byMonth,
    monthDay: byMonth && dayBy === "number",
    weekday: byMonth && dayBy === "weekday",
    month: frequency === "yearly",
  };
}

/** As typed: it is the engine that reads it, and says what is wrong. */
export function scheduleOf(form: Form): object {
  const has = controlsOf(form);
  const interval = form.interval.trim();
  const fields = {
    frequency: form.frequency,
    interval:
      has.repeats && interval !== "1" && (/^\d{1,9}$/.test(interval) ? Number(interval) : interval),
    daysOfWeek:
      has.days && form.days.length > 0 && weekdays.filter((day) => form.days.includes(day)),
    monthDay: has.monthDay && form.monthDay,
    weekdayOfMonth: has.weekday && { week: form.week, day: form.weekday },
    month: has.month && form.month,
    time: has.time && form.time,
    timezone: form.timezone ?? false,
    date: !has.repeats && form.date,
    until: has.repeats && form.until,
  };
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== false && value !== ""),
  );
}

function triggerOf(form: Form): Trigger | null {
  const { start, source, events, command, url, selector, computer, path } = form;
  switch (start) {
    case "schedule":
      return null;
    case "webhook":
      return { type: start, source, events: events.split(/[\s,，、]+/).filter(Boolean) };
    case "watch":
      return { type: start, command };
    case "page":
      return { type: start, url: addressFrom(url) ?? url, selector: selector.trim() || null };
    case "folder":
      return { type: start, computer, path };
  }
}

export function draftOf(form: Form): RoutineDraft {
  return {
    name: form.name.trim(),
    prompt: form.prompt,
    schedule: hasSchedule(form) ? scheduleOf(form) : null,
    trigger: triggerOf(form),
    check: form.check.trim() ? form.check : null,
    cap: { tokens: numberOrNull(form.capTokens), dollars: numberOrNull(form.capDollars) },
  };
}
