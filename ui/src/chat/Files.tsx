import { openDialog } from "../app/navigation";
import { FileCard } from "../files/FileCard";
import { FileIcon } from "../files/FileIcon";
import { nameOf } from "../files/kinds";
import { useFormats, useWords } from "../i18n/useWords";
import type { BotId } from "../protocol";
import { Picture } from "./Picture";
import type { ChangedFile, ItemOf } from "./rows";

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

export function ChangedFiles({ bot, files }: { bot: BotId; files: ChangedFile[] }) {
  const t = useWords();
  if (files.length === 0) return null;
  return (
    <ul className="file-list changed" aria-label={t("changed-files")}>
      {files.map(({ path, created }) => {
        const what = created ? t("file-created") : t("file-changed");
        const folder = path.slice(0, -nameOf(path).length);
        return (
          <FileCard key={path} bot={bot} path={path} note={folder ? `${what} · ${folder}` : what} />
        );
      })}
    </ul>
  );
}
