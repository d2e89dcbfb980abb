import { ExternalLink, FolderOpen } from "lucide-react";
import { useCallback } from "react";
import { closeDialog } from "../app/navigation";
import { Dialog } from "../design/Dialog";
import { FailureNote } from "../design/FailureNote";
import { scrollable } from "../design/scrollable";
import { call } from "../engine/client";
import { readFile } from "../engine/files";
import { useAction } from "../engine/useAction";
import { useLoaded } from "../engine/useLoaded";
import { useFormats, useWords } from "../i18n/useWords";
import { Code } from "../markdown/Code";
import type { BotId } from "../protocol";
import { BlobImage } from "./BlobImage";
import { FileIcon } from "./FileIcon";
import { asPicture, asText, extensionOf, isPicture, nameOf, PICTURE_BYTES } from "./kinds";

const TEXT_BYTES = 100_000;

async function look(bot: BotId, path: string) {
  const { start, bytes } = await readFile(bot, path, isPicture(path) ? PICTURE_BYTES : TEXT_BYTES);
  const cut = start.size < bytes;
  if (isPicture(path)) return { bytes, picture: cut ? null : asPicture(path, start) };
  const text = asText(await start.arrayBuffer(), cut);
  return { bytes, text, cut: cut && text !== null };
}

/** A file as it is now: text as text, and a raster picture as a picture. Nothing in it can run. */
export function FilePreview({ bot, path }: { bot: BotId; path: string }) {
  const t = useWords();
  const formats = useFormats();
  const { value: file, failure } = useLoaded(useCallback(() => look(bot, path), [bot, path]));
  const { run, failure: refused } = useAction();
  const nothing = (
    <p className="no-preview">
      <FileIcon path={path} />
      {file?.bytes === 0 ? t("file-empty") : t("no-preview")}
    </p>
  );
  return (
    <Dialog title={nameOf(path)} className="preview" onClose={closeDialog}>
      <div className="preview-body" {...scrollable} data-autofocus>
        {file?.picture && <BlobImage picture={file.picture} alt={path} fallback={nothing} />}
        {file?.text && (
          <pre>
            <Code code={file.text} language={extensionOf(path)} />
          </pre>
        )}
        {file && !file.picture && !file.text && nothing}
        {!file && !failure && <p className="chat-loading">{t("loading")}</p>}
        <FailureNote failure={failure} />
      </div>
      <div className="dialog-footer">
        <FailureNote failure={refused} />
        <div className="button-row">
          <span className="hint">
            {file?.cut
              ? t("preview-cut", {
                  shown: formats.bytes(TEXT_BYTES),
                  whole: formats.bytes(file.bytes),
                })
              : file && formats.bytes(file.bytes)}
          </span>
          <button
            type="button"
            className="button"
            onClick={() => run(() => call("show-file", { bot, path }))}
          >
            <FolderOpen />
            {t("show-file")}
          </button>
          <button
            type="button"
            className="button"
            onClick={() => run(() => call("open-file", { bot, path }))}
          >
            <ExternalLink />
            {t("open-file")}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
