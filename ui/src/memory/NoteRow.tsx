import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { ConfirmRemoval } from "../design/ConfirmRemoval";
import { Exact } from "../design/Exact";
import { IconButton } from "../design/IconButton";
import { call } from "../engine/client";
import { useFormats, useWords } from "../i18n/useWords";
import type { BotId, Note } from "../protocol";
import { NoteForm } from "./NoteForm";
import { wordSources } from "./sources";

interface Props {
  bot: BotId;
  note: Note;
  /** The control that had the focus is going away. */
  onLeave(): void;
}

export function NoteRow({ bot, note, onLeave }: Props) {
  const t = useWords();
  const formats = useFormats();
  const [doing, setDoing] = useState<"editing" | "removing" | null>(null);
  const { id, text } = note;

  function onEnd() {
    setDoing(null);
    onLeave();
  }

  if (doing === "editing") {
    return (
      <li>
        <NoteForm
          label={t("edit-note")}
          editing={{ text, onEnd }}
          save={(text) => call("edit-note", { bot, note: id, text })}
        />
      </li>
    );
  }
  const author = note.by_person ? t("note-by-person") : t("note-by-bot");
  const sources = wordSources(t, formats, note);
  return (
    <li>
      <div className="entry">
        <span>
          {/* A page that the bot read could hide words for it in characters that do not show. */}
          {sources ? <Exact text={text} /> : <bdi>{text}</bdi>}
          <span className="hint">
            {author} · {formats.moment(note.at_ms)}
          </span>
          {sources && <span className="hint sources">{sources}</span>}
          {note.private && <span className="hint">{t("note-private")}</span>}
        </span>
        <IconButton
          label={t("edit-entry", { name: text })}
          title={t("edit")}
          onClick={() => setDoing("editing")}
        >
          <Pencil />
        </IconButton>
        <IconButton
          label={t("remove-entry", { name: text })}
          title={t("remove")}
          onClick={() => setDoing("removing")}
        >
          <Trash2 />
        </IconButton>
      </div>
      {doing === "removing" && (
        <ConfirmRemoval
          question={t("remove-note-question")}
          remove={() => call("remove-note", { bot, note: id }).then(onLeave)}
          onClose={() => setDoing(null)}
        >
          <blockquote className="reason" dir="auto">
            {text}
          </blockquote>
        </ConfirmRemoval>
      )}
    </li>
  );
}
