import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { closeDialog } from "../app/navigation";
import { Dialog } from "../design/Dialog";
import { FailureNote } from "../design/FailureNote";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { BotId } from "../protocol";

/** The engine writes the file, since the native window downloads nothing. */
export function ExportDialog({ bot, what }: { bot: BotId; what: "chat" | "template" }) {
  const t = useWords();
  const [path, setPath] = useState<string | null>(null);
  const { run, busy, failure } = useAction();
  const isChat = what === "chat";

  function act(clicks: number) {
    // The second half of a double click on Export opens nothing.
    if (busy || clicks > 1) return;
    void run(() =>
      path === null
        ? call(`save-${what}`, { bot }).then(setPath)
        : call("show-export", { path }).then(closeDialog),
    );
  }

  return (
    <Dialog
      title={isChat ? t("export-chat") : t("export-template")}
      className="confirm"
      onClose={closeDialog}
    >
      <div className="dialog-body fields">
        {path === null ? (
          <p>{isChat ? t("export-chat-help") : t("export-template-help")}</p>
        ) : (
          <div className="note success" role="status">
            <CircleCheck />
            <div>
              <p>{t("saved")}</p>
              <p className="hint">{path}</p>
            </div>
          </div>
        )}
        <FailureNote failure={failure} />
        <div className="button-row">
          {busy && <span className="spinner" />}
          <button type="button" className="button" onClick={closeDialog}>
            {path === null ? t("cancel") : t("done")}
          </button>
          <button
            type="button"
            className="button primary"
            aria-disabled={busy}
            data-autofocus
            onClick={({ detail }) => act(detail)}
          >
            {path === null ? t("save-to-downloads") : t("show-file")}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
