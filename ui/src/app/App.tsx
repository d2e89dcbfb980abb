import { RotateCw, Unplug } from "lucide-react";
import { useEffect } from "react";
import { BotDialog } from "../bots/BotDialog";
import { Chat } from "../chat/Chat";
import { useEngine } from "../engine/store";
import { FilePreview } from "../files/FilePreview";
import { useWords } from "../i18n/useWords";
import { Banners } from "../live/Banners";
import { LargeView } from "../live/entrances";
import { RequestPopup } from "../requests/RequestPopup";
import { Orphans } from "../routines/entrances";
import { RoutinesDialog } from "../routines/RoutinesDialog";
import { SettingsDialog } from "../settings/SettingsDialog";
import { ExportDialog } from "../sharing/ExportDialog";
import { ImportDialog } from "../sharing/ImportDialog";
import { Sidebar } from "../sidebar/Sidebar";
import { AllChanges } from "../undo/AllChanges";
import { RecoverDialog } from "../undo/RecoverDialog";
import { Welcome } from "../welcome/Welcome";
import { currentBot, useNavigation } from "./navigation";
import { NotLoaded, SignedOut } from "./Standby";
import { useNarrow } from "./useNarrow";
import "./app.css";

export function App() {
  const t = useWords();
  const link = useEngine((state) => state.link);
  const restarting = useEngine((state) => state.restarting);
  const loaded = useEngine((state) => state.loads > 0);
  const bots = useEngine((state) => state.bots);
  const { bot: chosen, screen } = useNavigation();
  const narrow = useNarrow();
  const bot = currentBot(bots, chosen);
  const shown = bot?.id;
  useEffect(() => {
    // Or a change of primary bot, made elsewhere, would swap the chat under someone typing.
    if (shown !== undefined)
      useNavigation.setState(({ bot }) => (bot === null ? { bot: shown } : {}));
  }, [shown]);
  if (link === "signed-out") return <SignedOut />;
  if (!loaded) return <NotLoaded />;

  return (
    <div className="app" data-link={link}>
      {link === "offline" && (
        <p className="link-lost" role="status">
          {restarting ? <RotateCw /> : <Unplug />}
          {restarting ? t("restarting") : t("reconnecting")}
        </p>
      )}
      <Banners />
      {bot ? (
        <div className="panes">
          {(!narrow || screen === "list") && <Sidebar bots={bots} current={bot.id} />}
          {(!narrow || screen === "chat") && <Chat key={bot.id} bot={bot} />}
        </div>
      ) : (
        <>
          <Welcome />
          <Orphans folded={false} />
        </>
      )}
      <Dialogs />
      <LargeView />
      <RequestPopup />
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
    case "file":
      return <FilePreview bot={dialog.bot} path={dialog.path} />;
    case "changes":
      return <AllChanges bot={dialog.bot} item={dialog.item} />;
    case "export":
      return <ExportDialog bot={dialog.bot} what={dialog.what} />;
    case "import-template":
      return bots[0] && <ImportDialog file={dialog.file} start={bots[0].settings} />;
    case "recover":
      return <RecoverDialog bot={dialog.bot} />;
    case "routines":
      return <RoutinesDialog bot={dialog.bot} routine={dialog.routine} />;
    default:
      return null;
  }
}
