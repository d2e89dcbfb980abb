import { Settings } from "lucide-react";
import { useState } from "react";
import { openDialog } from "../app/navigation";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import { BotStep } from "./BotStep";
import { ProviderStep } from "./ProviderStep";
import "./welcome.css";

/** Shown while there is no bot: a provider, then a bot, and the chat takes over. */
export function Welcome() {
  const t = useWords();
  const newest = useEngine((state) => state.providers.at(-1));
  // Set once the first step has saved a provider, which must then pass its test to move on.
  const [connecting, setConnecting] = useState(false);
  return (
    <main className="welcome">
      <button
        type="button"
        className="icon-button"
        aria-label={t("settings")}
        title={t("settings")}
        onClick={() => openDialog({ name: "settings" })}
      >
        <Settings />
      </button>
      {newest && !connecting ? (
        <BotStep key={newest.id} provider={newest.id} />
      ) : (
        <ProviderStep onStart={() => setConnecting(true)} onDone={() => setConnecting(false)} />
      )}
    </main>
  );
}
