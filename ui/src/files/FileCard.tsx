import { ExternalLink, FolderOpen } from "lucide-react";
import { openDialog } from "../app/navigation";
import { IconButton } from "../design/IconButton";
import { callInChat } from "../engine/client";
import { useWords } from "../i18n/useWords";
import type { BotId } from "../protocol";
import { FileIcon } from "./FileIcon";
import { nameOf } from "./kinds";
import "./files.css";

export function FileCard({ bot, path, note }: { bot: BotId; path: string; note: string }) {
  const t = useWords();
  const name = nameOf(path);
  return (
    <li className="file-card">
      <button type="button" title={path} onClick={() => openDialog({ name: "file", bot, path })}>
        <FileIcon path={path} />
        <span className="file-text">
          <span className="unseen">{t("preview")}</span>
          <span className="ellipsis">{name}</span>
          <span className="hint ellipsis">{note}</span>
        </span>
      </button>
      <IconButton label={t("open-file")} onClick={() => callInChat("open-file", { bot, path })}>
        <ExternalLink />
      </IconButton>
      <IconButton label={t("show-file")} onClick={() => callInChat("show-file", { bot, path })}>
        <FolderOpen />
      </IconButton>
    </li>
  );
}
