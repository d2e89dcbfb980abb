import { focusMessageBox } from "../composer/focus";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import type { BotId } from "../protocol";
import { reopen } from "./queue";

/** In every chat's header while any request is open. */
export function ApprovalPill({ bot }: { bot: BotId }) {
  const t = useWords();
  const open = useEngine((state) => state.requests);
  if (open.length === 0) return null;
  return (
    <button
      type="button"
      className="button pill approval-pill"
      aria-haspopup="dialog"
      onClick={() => {
        // The pop-up gives the focus back when it closes, and by then this may be gone.
        focusMessageBox();
        reopen(open, bot);
      }}
    >
      <span aria-hidden="true">●</span> {t("needs-approval")}
      {open.length > 1 && <span className="count">{open.length}</span>}
    </button>
  );
}
