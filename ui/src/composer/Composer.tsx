import { ArrowUp, Paperclip, Square } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, useEffect, useLayoutEffect, useRef } from "react";
import { useNavigation } from "../app/navigation";
import { withKeys } from "../app/shortcuts";
import { IconButton } from "../design/IconButton";
import { callInChat } from "../engine/client";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import type { Bot } from "../protocol";
import { hold, useHeld } from "./attachments";
import { Chips } from "./Chips";
import { loadDraft, setDraft, useDraft } from "./drafts";
import { focusMessageBox, MESSAGE_BOX } from "./focus";
import { keyAction } from "./keys";
import { sendDraft } from "./send";
import "./composer.css";

export function Composer({ bot, onSend }: { bot: Bot; onSend(): void }) {
  const t = useWords();
  const { id } = bot;
  const draft = useDraft(id);
  const held = useHeld(id);
  const loads = useEngine((state) => state.loads);
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const committedAt = useRef(Number.NEGATIVE_INFINITY);
  const blank = draft.trim() === "" && held.length === 0;
  const uploading = held.some(({ progress }) => progress !== undefined);
  const working = bot.status.turn !== null;
  const placeholder = t("message-placeholder", { name: bot.settings.name });

  useEffect(() => {
    // A box that starts with text would have its caret before it.
    box.current?.setSelectionRange(box.current.textLength, box.current.textLength);
    // Someone going through search results wants to stay among them.
    if (!useNavigation.getState().hit) focusMessageBox();
  }, []);
  useEffect(() => {
    const load = () => void loadDraft(id);
    if (loads > 0) load();
    // Another window may have changed the draft meanwhile, or sent it.
    addEventListener("focus", load);
    return () => removeEventListener("focus", load);
  }, [id, loads]);
  useLayoutEffect(() => {
    if (box.current) fitHeight(box.current, draft);
  }, [draft]);

  function send() {
    box.current?.focus();
    if (blank || uploading) return;
    void sendDraft(id);
    onSend();
  }

  function stop() {
    box.current?.focus();
    void callInChat("stop", { bot: id });
  }

  function onKeyDown(event: KeyboardEvent) {
    const action = keyAction(event.nativeEvent, committedAt.current);
    if (action !== "pass") event.preventDefault();
    if (action === "send") send();
  }

  function onPaste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData;
    // A spreadsheet puts a picture of the copied cells beside their text, and the text is meant.
    if (files.length === 0 || (types.includes("text/html") && types.includes("text/plain"))) return;
    event.preventDefault();
    void hold(id, [...files]);
  }

  return (
    <div className="composer">
      {held.length > 0 && <Chips bot={id} held={held} />}
      <div className="composer-line">
        <IconButton label={t("attach")} className="attach" onClick={() => picker.current?.click()}>
          <Paperclip />
        </IconButton>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            void hold(id, [...(target.files ?? [])]);
            target.value = "";
            focusMessageBox();
          }}
        />
        <textarea
          ref={box}
          id={MESSAGE_BOX}
          rows={1}
          aria-label={placeholder}
          placeholder={placeholder}
          enterKeyHint="send"
          readOnly={uploading}
          value={draft}
          onChange={(event) => setDraft(id, event.target.value)}
          onCompositionEnd={(event) => {
            committedAt.current = event.timeStamp;
          }}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        {working && (
          <button
            type="button"
            className={blank ? "round stop" : "round stop secondary"}
            aria-label={t("stop")}
            title={withKeys(t("stop"), "stop")}
            onClick={stop}
          >
            <Square />
          </button>
        )}
        {!(working && blank) && (
          <button
            type="button"
            className="round"
            aria-label={t("send")}
            title={t("send")}
            disabled={blank || uploading}
            onClick={send}
          >
            <ArrowUp />
          </button>
        )}
      </div>
    </div>
  );
}

function fitHeight(box: HTMLTextAreaElement, text: string): void {
  const line = box.parentElement;
  if (!line || !(text || box.style.height)) return;
  // Held open while the box is measured, or the transcript above would lose its place.
  line.style.minHeight = `${line.offsetHeight}px`;
  box.style.height = "";
  if (text) box.style.height = `${box.scrollHeight}px`;
  line.style.minHeight = "";
}
