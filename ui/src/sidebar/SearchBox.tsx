import { Search, X } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef } from "react";
import { useNavigation } from "../app/navigation";
import { keysOf } from "../app/shortcuts";
import { keyAction } from "../composer/keys";
import { Input } from "../design/fields";
import { useWords } from "../i18n/useWords";

interface Props {
  query: string;
  onChange(query: string): void;
  onEnter(): void;
  onFocusChange(focused: boolean): void;
}

export function SearchBox({ query, onChange, onEnter, onFocusChange }: Props) {
  const t = useWords();
  const input = useRef<HTMLInputElement>(null);
  const committedAt = useRef(Number.NEGATIVE_INFINITY);
  const wanted = useNavigation((state) => state.searchWanted);
  useEffect(() => {
    if (!wanted) return;
    input.current?.focus();
    input.current?.select();
    useNavigation.setState({ searchWanted: false });
  }, [wanted]);

  function onKeyDown(event: KeyboardEvent) {
    if (keyAction(event.nativeEvent, committedAt.current) !== "send") return;
    event.preventDefault();
    onEnter();
  }

  return (
    <search className="search-box">
      <Search />
      <Input
        ref={input}
        type="search"
        className=""
        aria-label={t("search")}
        placeholder={t("search")}
        value={query}
        onChange={onChange}
        onKeyDown={onKeyDown}
        onCompositionEnd={(event) => {
          committedAt.current = event.timeStamp;
        }}
        onFocus={() => onFocusChange(true)}
        onBlur={() => onFocusChange(false)}
      />
      {query ? (
        <button
          type="button"
          className="icon-button small"
          aria-label={t("clear-search")}
          onClick={() => {
            onChange("");
            input.current?.focus();
          }}
        >
          <X />
        </button>
      ) : (
        <kbd>{keysOf("search")}</kbd>
      )}
    </search>
  );
}
