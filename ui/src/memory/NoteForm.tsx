import { type KeyboardEvent, type SubmitEvent, useState } from "react";
import { isForInputMethod } from "../composer/keys";
import { FailureNote } from "../design/FailureNote";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";

interface Props {
  label: string;
  /** The note that is being reworded, and the way out of that. */
  editing?: { text: string; onEnd(): void };
  save(text: string): Promise<unknown>;
}

function focusAtEnd(box: HTMLTextAreaElement | null): void {
  box?.focus();
  box?.setSelectionRange(box.value.length, box.value.length);
}

export function NoteForm({ label, editing, save }: Props) {
  const t = useWords();
  const [typed, setTyped] = useState(editing?.text ?? "");
  const { run, busy, failure } = useAction();
  const text = typed.trim();

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    // Whatever was typed while it was being saved stays.
    const clear = () => setTyped((now) => (now === typed ? "" : now));
    if (text && !busy) void run(() => save(text).then(editing?.onEnd ?? clear));
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (isForInputMethod(event.nativeEvent)) return;
    if (event.key === "Enter") {
      // A note is one line.
      event.preventDefault();
      event.currentTarget.form?.requestSubmit();
    } else if (event.key === "Escape" && editing) {
      event.preventDefault();
      editing.onEnd();
    }
  }

  return (
    <form className="note-form" onSubmit={onSubmit}>
      <textarea
        ref={editing && focusAtEnd}
        className="input area"
        rows={editing ? 3 : 2}
        aria-label={label}
        placeholder={t("note-placeholder")}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={onKeyDown}
      />
      <FailureNote failure={failure} />
      <div className="button-row">
        {editing && (
          <button type="button" className="button" onClick={editing.onEnd}>
            {t("cancel")}
          </button>
        )}
        <button type="submit" className="button" disabled={!text}>
          {editing ? t("save") : t("add-note")}
        </button>
      </div>
    </form>
  );
}
