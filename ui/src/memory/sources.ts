import type { Words } from "../i18n/catalogue";
import type { Formats } from "../i18n/formats";
import type { Note, NoteSource } from "../protocol";

/** What the bot had read when it wrote a note, or `null` if only the person's words. */
export function wordSources(t: Words, formats: Formats, { sources }: Note): string | null {
  if (sources.length === 0) return null;
  // An MCP tool is named as its line in the chat names it, and not as the model calls it.
  const named = (source: NoteSource) =>
    source.type === "tool" ? { name: source.name.replace("__", ": ") } : source;
  const words = sources.map((source) => t(`note-source-${source.type}`, named(source)));
  return t("note-sources", { sources: formats.list(words) });
}
