import { type SubmitEvent, useState } from "react";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import type { Bot, ProviderId } from "../protocol";
import { type BotDraft, draftOf, newDraft, settingsOf } from "./draft";

/** The state of a bot's form, which starts from a bot or, for a new one, from its provider. */
export function useBotDraft(start: Bot | ProviderId, onSaved: (bot: Bot) => void) {
  const isNew = typeof start === "number";
  const [id, setId] = useState(isNew ? null : start.id);
  const [draft, setDraft] = useState(() =>
    isNew ? newDraft(useEngine.getState(), start) : draftOf(start),
  );
  const { run, busy, failure } = useAction();

  async function save() {
    const settings = settingsOf(draft);
    const bot = await (id === null
      ? call("add-bot", { settings })
      : call("update-bot", { bot: id, settings }));
    // If the next request fails, trying again must not add the bot twice.
    setId(bot.id);
    if (draft.primary && !bot.primary) await call("make-primary", { bot: bot.id });
    onSaved(bot);
  }

  return {
    draft,
    busy,
    failure,
    change: (changes: Partial<BotDraft>) => setDraft({ ...draft, ...changes }),
    submit(event: SubmitEvent) {
      event.preventDefault();
      void run(save);
    },
  };
}
