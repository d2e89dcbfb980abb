import { Settings } from "lucide-react";
import { openDialog } from "../app/navigation";
import { IconButton } from "../design/IconButton";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import { BotStep } from "./BotStep";
import { ProviderStep } from "./ProviderStep";
import { useAttempts } from "./useAttempts";
import "./welcome.css";

/** Shown while there is no bot: a provider, then a bot, and the chat takes over. */
export function Welcome() {
  const t = useWords();
  const newest = useEngine((state) => state.providers.at(-1));
  const attempts = useAttempts();
  return (
    <main className="welcome">
      <IconButton label={t("settings")} onClick={() => openDialog({ name: "settings" })}>
        <Settings />
      </IconButton>
      {newest && !attempts.testing ? (
        <BotStep key={newest.id} provider={newest.id} models={attempts.models} />
      ) : (
        <ProviderStep attempts={attempts} />
      )}
    </main>
  );
}
