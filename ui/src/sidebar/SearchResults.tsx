import { useEffect, useState } from "react";
import { openHit, useNavigation } from "../app/navigation";
import { BotAvatar } from "../avatar/BotAvatar";
import { FailureNote } from "../design/FailureNote";
import { call } from "../engine/client";
import { type Failure, failureOf } from "../engine/failure";
import { useEngine } from "../engine/store";
import { useFormats, useWords } from "../i18n/useWords";
import type { Bot, BotId, Hit } from "../protocol";
import { BotRow } from "./BotRow";
import { matchingBots } from "./sections";

const TYPING_PAUSE_MS = 120;
/** An excerpt is cut from the middle of Markdown, so its marks cannot be parsed, only left out. */
const MARKS = /\*\*|`+|#{2,} |\|[-:|]*|\[(?=[^\]]*\]\()|\]\([^)]*\)?/g;

interface Props {
  bots: Bot[];
  query: string;
  onOpenBot(bot: BotId): void;
}

export function SearchResults({ bots, query, onOpenBot }: Props) {
  const t = useWords();
  const named = matchingBots(bots, query);
  const found = useHits(query);
  const hits = found?.hits ?? [];
  const nothing = found && !found.failure && named.length + hits.length === 0;
  return (
    <div aria-busy={found?.query !== query}>
      {named.length > 0 && (
        <section aria-label={t("section-bots")}>
          <h2 className="list-heading">{t("section-bots")}</h2>
          {named.map((bot) => (
            <BotRow key={bot.id} bot={bot} onOpen={onOpenBot} />
          ))}
        </section>
      )}
      {hits.length > 0 && (
        <section aria-label={t("section-messages")}>
          <h2 className="list-heading">{t("section-messages")}</h2>
          {hits.map((hit) => {
            const bot = bots.find(({ id }) => id === hit.bot);
            return bot && <HitRow key={hit.item} bot={bot} hit={hit} />;
          })}
        </section>
      )}
      <FailureNote failure={found?.failure} />
      {nothing && (
        <div className="no-match" role="status">
          <p>{t("no-match")}</p>
          <p className="hint">{t("no-match-help")}</p>
        </div>
      )}
    </div>
  );
}

function HitRow({ bot, hit }: { bot: Bot; hit: Hit }) {
  const t = useWords();
  const formats = useFormats();
  const current = useNavigation((state) => state.hit?.item === hit.item);
  const tidy = (text: string) => (hit.from_person ? text : text.replace(MARKS, ""));
  return (
    <button type="button" className="hit" aria-current={current} onClick={() => openHit(hit)}>
      <BotAvatar avatar={bot.settings.avatar} size={18} />
      <span className="name ellipsis">{bot.settings.name}</span>
      <time>{formats.brief(hit.at_ms)}</time>
      <span className="excerpt">
        {hit.from_person && t("hit-from-you")}
        {tidy(hit.before)}
        {hit.matched && <mark>{hit.matched}</mark>}
        {tidy(hit.after)}
      </span>
    </button>
  );
}

/** The last answer stays up until the next one is here, so the list does not blink. */
function useHits(query: string) {
  const loads = useEngine((state) => state.loads);
  const [found, setFound] = useState<{ query: string; hits?: Hit[]; failure?: Failure }>();
  useEffect(() => {
    if (loads === 0) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const answer = await call("search", { query }).then(
        (hits) => ({ hits }),
        (error) => ({ failure: failureOf(error) }),
      );
      if (wanted) setFound({ query, ...answer });
    }, TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [query, loads]);
  return found;
}
