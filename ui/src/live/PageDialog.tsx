import { type KeyboardEvent, useId, useRef } from "react";
import { isForInputMethod } from "../composer/keys";
import { focusOnMount } from "../design/Popover";
import { scrollable } from "../design/scrollable";
import { useWords } from "../i18n/useWords";
import type { LiveDialog, LiveInput } from "../protocol";

interface Props {
  dialog: LiveDialog;
  mine: boolean;
  act(input: LiveInput): void;
}

/**
 * A page's alert, confirm or prompt, which its picture does not show. It names no site, since
 * a frame from another one may have raised it.
 */
export function PageDialog({ dialog: { message, takes_text, can_cancel }, mine, act }: Props) {
  const t = useWords();
  const id = useId();
  const form = useRef<HTMLFormElement>(null);
  const answer = (accept: boolean) =>
    act({ type: "answer-dialog", accept, text: form.current?.querySelector("input")?.value ?? "" });

  function onKeyDown(event: KeyboardEvent) {
    if (!mine || event.key !== "Escape" || isForInputMethod(event.nativeEvent)) return;
    event.preventDefault();
    answer(!can_cancel);
  }

  return (
    <form
      ref={form}
      className="page-dialog"
      aria-labelledby={id}
      aria-describedby={`${id}-message`}
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        answer(true);
      }}
    >
      <h3 id={id}>{t("page-says")}</h3>
      <p id={`${id}-message`} dir="auto" {...scrollable}>
        {message}
      </p>
      {mine && takes_text && (
        <input
          ref={focusOnMount}
          className="input"
          aria-labelledby={`${id}-message`}
          autoComplete="off"
          spellCheck={false}
        />
      )}
      {mine && (
        <div className="button-row">
          {can_cancel && (
            <button type="button" className="button" onClick={() => answer(false)}>
              {t("cancel")}
            </button>
          )}
          <button ref={takes_text ? null : focusOnMount} type="submit" className="button primary">
            {t("ok")}
          </button>
        </div>
      )}
    </form>
  );
}
