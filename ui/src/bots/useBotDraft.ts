import { type SubmitEvent, useState } from "react";
import { shallow } from "zustand/shallow";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import type { Bot, ProviderId } from "../protocol";
import { type BotDraft, draftOf, newDraft, settingsOf } from "./draft";

/** The state of a bot's form, which starts from a bot or, for a new one, from its provider. */
export function useBotDraft(
  start: Bot | ProviderId,
  onSaved: (bot: Bot) => void,
  suggest?: (blank: BotDraft) => Partial<BotDraft>,
) {
  const isNew = typeof start === "number";
  // The bot as the edit found it, so that only what the person changed is saved.
  const [saved, setSaved] = useState(isNew ? null : start);
  const [first] = useState(() => {
    const plain = isNew ? newDraft(useEngine.getState(), start) : draftOf(start);
    return { ...plain, ...suggest?.(plain) };
  });
  const [draft, setDraft] = useState(first);
  const { run, busy, failure } = useAction();

  async function save() {
    const settings = settingsOf(draft);
    const bot = await (saved === null
      ? call("add-bot", { settings })
      : call("update-bot", { bot: saved.id, settings, from: saved.settings }));
    // If the next request fails, trying again must not add the bot twice.
    setSaved({ ...bot, settings });
    if (draft.primary && !bot.primary) await call("make-primary", { bot: bot.id });
    onSaved(bot);
  }

  return {
    draft,
    changed: !shallow(draft, first),
    busy,
    failure,
    change: (changes: Partial<BotDraft>) => setDraft({ ...draft, ...changes }),
    submit(event: SubmitEvent) {
      event.preventDefault();
      void run(save);
    },
  };
}
