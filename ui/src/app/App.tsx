import { Unplug } from "lucide-react";
import { BotDialog } from "../bots/BotDialog";
import { Chat } from "../chat/Chat";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import { SettingsDialog } from "../settings/SettingsDialog";
import { Sidebar } from "../sidebar/Sidebar";
import { Welcome } from "../welcome/Welcome";
import { useNavigation } from "./navigation";
import { NotLoaded, SignedOut } from "./Standby";
import "./app.css";

export function App() {
  const t = useWords();
  const link = useEngine((state) => state.link);
  const loaded = useEngine((state) => state.loads > 0);
  const bots = useEngine((state) => state.bots);
  const { bot: chosen, screen } = useNavigation();
  if (link === "signed-out") return <SignedOut />;
  if (!loaded) return <NotLoaded />;

  const bot =
    bots.find(({ id }) => id === chosen) ?? bots.find(({ primary }) => primary) ?? bots[0];
  return (
    <div className="app" data-link={link}>
      {link === "offline" && (
        <p className="link-lost" role="status">
          <Unplug />
          {t("reconnecting")}
        </p>
      )}
      {bot ? (
        <div className="panes" data-screen={screen}>
          <Sidebar bots={bots} current={bot.id} />
          <Chat key={bot.id} bot={bot} />
        </div>
      ) : (
        <Welcome />
      )}
      <Dialogs />
    </div>
  );
}

function Dialogs() {
  const dialog = useNavigation((state) => state.dialog);
  const bots = useEngine((state) => state.bots);
  switch (dialog?.name) {
    case "settings":
      return <SettingsDialog />;
    case "new-bot":
      return bots[0] && <BotDialog start={bots[0].settings.provider} />;
    case "bot-settings": {
      const bot = bots.find(({ id }) => id === dialog.bot);
      return bot && <BotDialog key={bot.id} start={bot} />;
    }
    default:
      return null;
  }
}
