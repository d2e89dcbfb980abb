import { useState } from "react";
import { useNavigation } from "../app/navigation";
import { BotAvatar } from "../avatar/BotAvatar";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import type { BotId } from "../protocol";

interface Props {
  chosen: BotId[];
  onSwitch(bot: BotId, on: boolean): void;
}

/** The bots for something that is being added. At first, the given one or that of the open chat. */
export function useChosenBots(first: BotId | undefined): Props {
  const bots = useEngine((state) => state.bots);
  const [wanted, setWanted] = useState(() => [first ?? useNavigation.getState().bot]);
  return {
    chosen: bots.map(({ id }) => id).filter((id) => wanted.includes(id)),
    onSwitch: (bot, on) => setWanted(on ? [...wanted, bot] : wanted.filter((id) => id !== bot)),
  };
}

export function BotSwitches({ chosen, onSwitch }: Props) {
  const t = useWords();
  const bots = useEngine((state) => state.bots);
  return (
    <fieldset className="field">
      <legend>{t("used-by")}</legend>
      <div className="setting-group bot-switches">
        {bots.map(({ id, settings: { name, avatar } }) => (
          <label key={id} className="setting">
            <BotAvatar avatar={avatar} size={22} />
            <span className="ellipsis">{name}</span>
            <input
              type="checkbox"
              className="switch"
              checked={chosen.includes(id)}
              onChange={({ target }) => onSwitch(id, target.checked)}
            />
          </label>
        ))}
      </div>
    </fieldset>
  );
}
