import { Pencil, X } from "lucide-react";
import { type SubmitEvent, useRef, useState } from "react";
import { FailureNote } from "../design/FailureNote";
import { Input } from "../design/fields";
import { IconButton } from "../design/IconButton";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";

interface Props<Entry> {
  entries: Entry[];
  /** Names the box for a new entry. */
  label: string;
  placeholder: string;
  textOf(entry: Entry): string;
  fromText(text: string): Entry;
  isBuiltIn?(entry: Entry): boolean;
  save(entries: Entry[]): Promise<void>;
}

/** Lines of text to add, reword and remove. Each change is saved at once. */
export function EditableList<Entry>(props: Props<Entry>) {
  const { entries, label, placeholder, textOf, fromText, isBuiltIn, save } = props;
  const t = useWords();
  const box = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  const [rewording, setRewording] = useState<string | null>(null);
  const { run, failure } = useAction();
  const place = entries.findIndex((entry) => textOf(entry) === rewording);
  const text = typed.trim();

  function reword(old: string | null) {
    setRewording(old);
    setTyped(old ?? "");
    box.current?.focus();
  }

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    if (!text) return;
    const changed = place < 0 ? [...entries, fromText(text)] : entries.with(place, fromText(text));
    const distinct = new Map(changed.map((entry) => [textOf(entry), entry]));
    void run(() => save([...distinct.values()]).then(() => reword(null)));
  }

  return (
    <div className="setting-group entries">
      {entries.length > 0 && (
        <ul>
          {entries.map((entry, position) => {
            const name = textOf(entry);
            return (
              <li key={JSON.stringify(entry)} className="entry" aria-current={position === place}>
                <span>{name}</span>
                {isBuiltIn?.(entry) ? (
                  <span className="tag">{t("built-in")}</span>
                ) : (
                  <IconButton label={t("edit-entry", { name })} onClick={() => reword(name)}>
                    <Pencil />
                  </IconButton>
                )}
                <IconButton
                  label={t("remove-entry", { name })}
                  onClick={() => {
                    box.current?.focus();
                    void run(() => save(entries.toSpliced(position, 1)));
                  }}
                >
                  <X />
                </IconButton>
              </li>
            );
          })}
        </ul>
      )}
      <form className="input-with-button" onSubmit={onSubmit}>
        <Input
          ref={box}
          aria-label={label}
          placeholder={placeholder}
          value={typed}
          onChange={setTyped}
        />
        {place >= 0 && (
          <button type="button" className="button" onClick={() => reword(null)}>
            {t("cancel")}
          </button>
        )}
        <button type="submit" className="button" disabled={!text}>
          {place < 0 ? t("add") : t("save")}
        </button>
      </form>
      <FailureNote failure={failure} />
    </div>
  );
}
