import { useCallback, useRef } from "react";
import { FailureNote } from "../design/FailureNote";
import { call } from "../engine/client";
import { applyEvent } from "../engine/state";
import { useEngine } from "../engine/store";
import { useKept } from "../engine/useKept";
import { useFormats, useWords } from "../i18n/useWords";
import type { BotId, Event, Notebook } from "../protocol";
import { NoteForm } from "./NoteForm";
import { NoteRow } from "./NoteRow";
import "./memory.css";

export function MemoryPage({ bot }: { bot: BotId }) {
  const t = useWords();
  const page = useRef<HTMLDivElement>(null);
  const notebook = useEngine((state) => state.notebooks[bot]);
  const { loaded, failure } = useKept(
    useCallback(
      async (): Promise<Event> => ({
        type: "notes",
        bot,
        notebook: await call("list-notes", { bot }),
      }),
      [bot],
    ),
    applyEvent,
  );
  return (
    <div ref={page} className="dialog-body fields memory" tabIndex={-1}>
      <p className="hint">{t("memory-hint")}</p>
      <FailureNote failure={failure} />
      {loaded && notebook && (
        <>
          <NoteForm label={t("new-note")} save={(text) => call("add-note", { bot, text })} />
          {notebook.notes.length === 0 ? (
            <p className="setting-group nothing">{t("no-notes")}</p>
          ) : (
            <>
              <Room {...notebook} />
              <ul className="setting-group notes" aria-label={t("memory")}>
                {notebook.notes.toReversed().map((note) => (
                  <NoteRow
                    key={note.id}
                    bot={bot}
                    note={note}
                    onLeave={() => page.current?.focus({ preventScroll: true })}
                  />
                ))}
              </ul>
            </>
          )}
        </>
      )}
    </div>
  );
}

function Room({ notes, used_bytes, limit_bytes }: Notebook) {
  const t = useWords();
  const formats = useFormats();
  const percent = Math.min(Math.ceil((100 * used_bytes) / limit_bytes), 100);
  const bytes = { used: formats.count(used_bytes), limit: formats.count(limit_bytes) };
  return (
    <div className="memory-room">
      <h3>{t("note-count", { count: notes.length })}</h3>
      <span className="hint" title={t("memory-used", bytes)}>
        {t("memory-full", { percent })}
      </span>
      <progress aria-label={t("memory-used", bytes)} value={used_bytes} max={limit_bytes} />
    </div>
  );
}
