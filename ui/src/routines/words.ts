import type { Failure } from "../engine/failure";
import { type Words, wordFailure, wordPhrase } from "../i18n/catalogue";
import { siteOf } from "../live/address";
import type { Routine } from "../protocol";

/** What starts it, on one line. */
export function wordWhen(
  t: Words,
  { settings: { trigger }, description }: Pick<Routine, "settings" | "description">,
): string {
  const schedule = description ? wordPhrase(t, description) : "";
  switch (trigger?.type) {
    case "webhook":
      return t("when-webhook", { source: trigger.source });
    case "watch":
      return t("when-watch", { schedule });
    case "page":
      return t("when-page", { site: siteOf(trigger.url), schedule });
    case "folder":
      return t("when-folder", { path: trigger.path });
    default:
      return schedule;
  }
}

/** The engine's sentence about a missing secret leads to the panel, where the person already is. */
export function wordProblem(t: Words, problem: Failure): string {
  return problem.code === "no-webhook-secret" ? t("secret-missing") : wordFailure(t, problem);
}

/** The field of a schedule that the engine found wrong, as its JSON spells it. */
export function wrongField(failure: Failure | null | undefined): string | null {
  if (failure?.code === "schedule-bad-interval") return "interval";
  return failure?.code.startsWith("schedule-") && "name" in failure ? failure.name : null;
}

/** The engine's own sentences speak of JSON, which the editor never shows. */
export function wordScheduleFailure(t: Words, failure: Failure): string {
  switch (failure.code) {
    case "schedule-bad-interval":
      return t("wrong-interval", { max: failure.max });
    case "schedule-missing":
    case "schedule-invalid":
      return t("wrong-field", { name: failure.name });
    case "schedule-never-runs":
      return t("never-runs", { name: failure.name });
    default:
      return wordFailure(t, failure);
  }
}
