import { FluentBundle, FluentResource } from "@fluent/bundle";
import englishProblems from "../../../locales/en/problems.ftl?raw";
import englishSchedule from "../../../locales/en/schedule.ftl?raw";
import englishView from "../../../locales/en/view.ftl?raw";
import chineseProblems from "../../../locales/zh-TW/problems.ftl?raw";
import chineseSchedule from "../../../locales/zh-TW/schedule.ftl?raw";
import chineseView from "../../../locales/zh-TW/view.ftl?raw";
import type { Failure } from "../engine/failure";
import type { Language, Phrase } from "../protocol";

export type Words = (key: string, args?: Record<string, string | number>) => string;

export const sources: Record<Language, Record<"problems" | "schedule" | "view", string>> = {
  en: { problems: englishProblems, schedule: englishSchedule, view: englishView },
  "zh-TW": { problems: chineseProblems, schedule: chineseSchedule, view: chineseView },
};

export function catalogue(language: Language): Words {
  const bundle = new FluentBundle(language, { useIsolating: false });
  for (const source of Object.values(sources[language])) {
    bundle.addResource(new FluentResource(source));
  }
  return (key, args) => {
    const pattern = bundle.getMessage(key)?.value;
    // Given a list for its errors, Fluent marks a missing argument instead of throwing.
    return pattern ? bundle.formatPattern(pattern, args, []) : key;
  };
}

/** The first of the system's languages that there is a catalogue for. */
export function systemLanguage(preferred: readonly string[]): Language {
  const known = preferred.find((tag) => /^(en|zh)(?![a-z])/i.test(tag));
  return known?.toLowerCase().startsWith("zh") ? "zh-TW" : "en";
}

export function wordFailure(t: Words, failure: Failure): string {
  if (failure.code === "offline") return t("not-connected");
  if (failure.code === "unreadable") return t("file-unreadable", failure);
  const args = "field" in failure ? { ...failure, field: t(`field-${failure.field}`) } : failure;
  return t(`problem-${failure.code}`, args);
}

export function wordPhrase(t: Words, phrase: Phrase): string {
  const args = Object.entries(phrase.args).map(([name, value]) => [
    name,
    typeof value === "object" ? wordPhrase(t, value) : value,
  ]);
  return t(phrase.key, Object.fromEntries(args));
}

export function wordDuration(t: Words, ms: number): string {
  if (ms < 1000) return t("duration-ms", { ms });
  if (ms < 59_950) return t("duration-seconds", { seconds: Math.round(ms / 100) / 10 });
  const seconds = Math.round(ms / 1000);
  return t("duration-minutes", { minutes: Math.floor(seconds / 60), seconds: seconds % 60 });
}
