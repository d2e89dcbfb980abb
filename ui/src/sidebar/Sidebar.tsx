import { Plus, Search, Settings } from "lucide-react";
import { type KeyboardEvent, useRef, useState } from "react";
import { create } from "zustand";
import { openChat, openDialog, openSearch, useNavigation } from "../app/navigation";
import { withKeys } from "../app/shortcuts";
import { useNarrow } from "../app/useNarrow";
import { focusMessageBox } from "../composer/focus";
import { isForInputMethod } from "../composer/keys";
import { IconButton } from "../design/IconButton";
import { moveFocus } from "../design/Popover";
import { useWords } from "../i18n/useWords";
import type { Bot, BotId } from "../protocol";
import { Orphans } from "../routines/entrances";
import { RestartToUpdate, Version } from "../update/Footer";
import { BotRow } from "./BotRow";
import { Resizer } from "./Resizer";
import { SearchBox } from "./SearchBox";
import { SearchResults } from "./SearchResults";
import { sectionsOf } from "./sections";
import { RAIL, useSidebarSize } from "./size";
import "./sidebar.css";
import "./search.css";

/** Outside the component, so that on a phone the results are still there after a look at one. */
const useQuery = create(() => "");
const setQuery = (query: string) => useQuery.setState(query, true);

function openBot(bot: BotId): void {
  setQuery("");
  openChat(bot);
  focusMessageBox();
}

export function Sidebar({ bots, current }: { bots: Bot[]; current: BotId }) {
  const t = useWords();
  const size = useSidebarSize();
  const narrow = useNarrow();
  const query = useQuery();
  const list = useRef<HTMLDivElement>(null);
  const [typing, setTyping] = useState(false);
  const searchWanted = useNavigation((state) => state.searchWanted);
  // A search borrows the room that it needs.
  const folded = size.folded && !narrow && !(searchWanted || typing || query);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.key !== "Escape" || isForInputMethod(event.nativeEvent)) return moveFocus(event);
    setQuery("");
    focusMessageBox();
  }

  return (
    <nav
      className="sidebar"
      data-folded={folded}
      style={narrow ? undefined : { width: folded ? RAIL : size.width }}
      onKeyDown={onKeyDown}
    >
      <header>
        {folded ? (
          <IconButton
            label={t("search")}
            title={withKeys(t("search"), "search")}
            onClick={openSearch}
          >
            <Search />
          </IconButton>
        ) : (
          <span className="wordmark">AnyBot</span>
        )}
        <IconButton
          label={t("new-bot")}
          title={withKeys(t("new-bot"), "new-bot")}
          onClick={() => openDialog({ name: "new-bot" })}
        >
          <Plus />
        </IconButton>
      </header>
      {!folded && (
        <SearchBox
          query={query}
          onChange={setQuery}
          onEnter={() => query && list.current?.querySelector("button")?.click()}
          onFocusChange={setTyping}
        />
      )}
      <div ref={list} className="sidebar-list">
        {query.trim() ? (
          <SearchResults bots={bots} query={query.trim()} onOpenBot={openBot} />
        ) : (
          <Sections bots={bots} current={narrow ? null : current} folded={folded} />
        )}
      </div>
      <Orphans folded={folded} />
      <RestartToUpdate folded={folded} />
      <footer>
        <button
          type="button"
          className="button quiet"
          title={withKeys(t("settings"), "settings")}
          onClick={() => openDialog({ name: "settings" })}
        >
          <Settings />
          <span className={folded ? "unseen" : undefined}>{t("settings")}</span>
        </button>
        {!folded && <Version />}
      </footer>
      {!narrow && <Resizer />}
    </nav>
  );
}

function Sections(props: { bots: Bot[]; current: BotId | null; folded: boolean }) {
  const t = useWords();
  const { primary, pinned, bots } = sectionsOf(props.bots);
  return [
    { title: t("section-primary"), members: primary },
    { title: t("section-pinned"), members: pinned },
    { title: t("section-bots"), members: bots },
  ]
    .filter(({ members }) => members.length > 0)
    .map(({ title, members }) => (
      <section key={title} aria-label={title}>
        <h2 className={props.folded ? "unseen" : "list-heading"}>{title}</h2>
        {members.map((bot) => (
          <BotRow
            key={bot.id}
            bot={bot}
            current={bot.id === props.current}
            folded={props.folded}
            onOpen={openBot}
          />
        ))}
      </section>
    ));
}
