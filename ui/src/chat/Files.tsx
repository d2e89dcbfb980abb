import { openDialog } from "../app/navigation";
import { useEngine } from "../engine/store";
import { FileCard } from "../files/FileCard";
import { FileIcon } from "../files/FileIcon";
import { insideFolder, nameOf } from "../files/kinds";
import { useFormats, useWords } from "../i18n/useWords";
import type { Attachment, BotId } from "../protocol";
import { Picture } from "./Picture";
import type { ItemOf } from "./rows";

/** What the person sent with a message: the pictures, then the other files. */
export function Attachments({ bot, item }: { bot: BotId; item: ItemOf<"user"> }) {
  const t = useWords();
  const formats = useFormats();
  const pictures = item.attachments.filter(({ picture }) => picture !== null);
  const others = item.attachments.filter(({ picture }) => picture === null);
  return (
    <>
      {pictures.length > 0 && (
        <ul className="file-list">
          {pictures.map(({ path, picture }) => (
            <li key={picture}>
              <button
                type="button"
                className="thumbnail"
                aria-label={`${t("preview")} ${nameOf(path)}`}
                title={nameOf(path)}
                onClick={() => openDialog({ name: "file", bot, path })}
              >
                <Picture
                  item={item.id}
                  position={picture ?? 0}
                  alt=""
                  fallback={<FileIcon path={path} />}
                />
              </button>
            </li>
          ))}
        </ul>
      )}
      {others.length > 0 && (
        <ul className="file-list">
          {others.map(({ path, bytes }) => (
            <FileCard key={path} bot={bot} path={path} note={formats.bytes(bytes)} />
          ))}
        </ul>
      )}
    </>
  );
}

export function Downloads({ bot, files }: { bot: BotId; files: Attachment[] }) {
  const t = useWords();
  const formats = useFormats();
  return (
    <ul className="file-list written" aria-label={t("downloads")}>
      {files.map(({ path, bytes }) => (
        <FileCard
          key={path}
          bot={bot}
          path={path}
          note={t("downloaded", { size: formats.bytes(bytes) })}
        />
      ))}
    </ul>
  );
}

/** The files that these calls wrote in the bot's own folder. There is no undo for them. */
export function WrittenFiles({ bot, calls }: { bot: BotId; calls: ItemOf<"tool-call">[] }) {
  const t = useWords();
  const folder = useEngine((state) => state.bots.find(({ id }) => id === bot)?.folder ?? "");
  const files = new Map<string, string>();
  for (const { computer, detail } of calls) {
    if (computer !== "bot" || detail?.type !== "change") continue;
    const path = insideFolder(detail.path, folder);
    if (!path || files.has(path)) continue;
    const what = detail.diff.includes("\n@@ -0,0 ") ? t("change-added") : t("change-changed");
    files.set(path, [what, path.slice(0, -nameOf(path).length)].filter(Boolean).join(" · "));
  }
  if (files.size === 0) return null;
  return (
    <ul className="file-list written" aria-label={t("changed-files")}>
      {[...files].map(([path, note]) => (
        <FileCard key={path} bot={bot} path={path} note={note} />
      ))}
    </ul>
  );
}
