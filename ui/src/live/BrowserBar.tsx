import { ArrowLeft, IdCard, RotateCw } from "lucide-react";
import { type KeyboardEvent, type SubmitEvent, useEffect, useRef } from "react";
import { isForInputMethod } from "../composer/keys";
import { useProfiles } from "../computers/useProfiles";
import { IconButton } from "../design/IconButton";
import { useWords } from "../i18n/useWords";
import type { BotId, LiveInput, LiveTab } from "../protocol";
import { addressFrom, siteOf } from "./address";

interface Props {
  bot: BotId;
  tabs: LiveTab[];
  mine: boolean;
  /** Sends it, if there is one, and gives the keys back to the page. */
  act(input?: LiveInput): void;
}

export function BrowserBar({ bot, tabs, mine, act }: Props) {
  const t = useWords();
  const profile = useProfiles().profiles.find(({ used_by }) => used_by.includes(bot));
  const box = useRef<HTMLInputElement>(null);
  const url = tabs.find(({ current }) => current)?.url ?? "";
  const address = url === "about:blank" ? "" : url;
  const edited = useRef(false);

  function showAddress() {
    edited.current = false;
    box.current?.setCustomValidity("");
    if (box.current) box.current.value = address;
  }
  useEffect(() => {
    if (!(edited.current && mine)) showAddress();
  });

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    if (!mine || !box.current) return;
    const url = addressFrom(box.current.value);
    box.current.setCustomValidity(url ? "" : t("not-an-address"));
    if (url) act({ type: "go", url });
    else box.current.reportValidity();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!mine || event.key !== "Escape" || isForInputMethod(event.nativeEvent)) return;
    event.preventDefault();
    act();
  }

  return (
    <>
      {tabs.length > 1 && (
        <ul className="live-tabs" aria-label={t("browser-tabs")}>
          {tabs.map(({ number, title, url, current }) => (
            <li key={number}>
              <button
                type="button"
                className="ellipsis"
                aria-current={current}
                aria-disabled={!mine}
                onClick={() => mine && act({ type: "switch-tab", number })}
              >
                <bdi>{title || siteOf(url) || t("blank-tab")}</bdi>
              </button>
            </li>
          ))}
        </ul>
      )}
      <form className="live-bar" onSubmit={onSubmit}>
        <IconButton label={t("page-back")} disabled={!mine} onClick={() => act({ type: "back" })}>
          <ArrowLeft />
        </IconButton>
        <IconButton label={t("reload")} disabled={!mine} onClick={() => act({ type: "reload" })}>
          <RotateCw />
        </IconButton>
        <input
          ref={box}
          className="input"
          aria-label={t("page-address")}
          placeholder={mine ? t("page-address-placeholder") : undefined}
          inputMode="url"
          autoComplete="off"
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
          readOnly={!mine}
          onFocus={({ target }) => target.select()}
          onInput={({ currentTarget }) => {
            edited.current = true;
            currentTarget.setCustomValidity("");
          }}
          // Going to another window, to copy the rest of an address, keeps what is typed.
          onBlur={() => document.hasFocus() && showAddress()}
          onKeyDown={onKeyDown}
        />
        {profile?.name && (
          <span className="live-profile" title={t("in-profile", { name: profile.name })}>
            <IdCard />
            <span className="ellipsis">{profile.name}</span>
          </span>
        )}
      </form>
    </>
  );
}
