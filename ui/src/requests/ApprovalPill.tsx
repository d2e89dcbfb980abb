import { focusMessageBox } from "../composer/focus";
import { useWords } from "../i18n/useWords";
import { wordWaiting } from "../permissions/words";
import type { BotId } from "../protocol";
import { reopen } from "./queue";
import { useWaiting } from "./useWaiting";

/** In every chat's header while any request is open. */
export function ApprovalPill({ bot }: { bot: BotId }) {
  const t = useWords();
  const open = useWaiting();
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
      <span aria-hidden="true">●</span> {wordWaiting(t, open)}
      {open.length > 1 && <span className="count">{open.length}</span>}
    </button>
  );
}
