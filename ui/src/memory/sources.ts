import type { Words } from "../i18n/catalogue";
import type { Formats } from "../i18n/formats";
import type { Note } from "../protocol";

/** What the bot had read when it wrote a note, or `null` if only the person's words. */
export function wordSources(t: Words, formats: Formats, { sources }: Note): string | null {
  if (sources.length === 0) return null;
  const words = sources.map((source) => t(`note-source-${source.type}`, source));
  return t("note-sources", { sources: formats.list(words) });
}
