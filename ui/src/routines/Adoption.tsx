import { useId, useState } from "react";
import { FailureNote } from "../design/FailureNote";
import { Select } from "../design/fields";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { BotId, Routine } from "../protocol";
import { inSidebarOrder } from "../sidebar/sections";

/** Gives a routine whose bot is gone to another. */
export function Adoption({ routine: { id: routine, settings } }: { routine: Routine }) {
  const t = useWords();
  const id = useId();
  const bots = inSidebarOrder(useEngine((state) => state.bots));
  const [chosen, setChosen] = useState<BotId>();
  const { run, busy, failure } = useAction();
  const bot = (bots.find(({ id }) => id === chosen) ?? bots[0])?.id;
  if (bot === undefined) return null;
  return (
    <div className="adoption">
      <label htmlFor={id}>{t("give-to")}</label>
      <Select<BotId>
        id={id}
        options={bots.map(({ id, settings }) => [id, settings.name])}
        value={bot}
        onChange={setChosen}
      />
      <button
        type="button"
        className="button primary"
        disabled={busy}
        onClick={() => run(() => call("update-routine", { routine, bot, draft: settings }))}
      >
        {t("give")}
      </button>
      <FailureNote failure={failure} />
    </div>
  );
}
