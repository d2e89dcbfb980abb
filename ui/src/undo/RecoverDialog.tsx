import { ChevronRight } from "lucide-react";
import { useCallback, useState } from "react";
import { closeDialog } from "../app/navigation";
import { Dialog } from "../design/Dialog";
import { FailureNote } from "../design/FailureNote";
import { focusOnMount, moveFocus } from "../design/Popover";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useLoaded } from "../engine/useLoaded";
import { useFormats, useWords } from "../i18n/useWords";
import type { BotId, RecoveryPoint, Restored } from "../protocol";
import { LeftAlone } from "./LeftAlone";

/** Returns a bot's folder to the start of an earlier turn: a choice, a confirmation, a result. */
export function RecoverDialog({ bot }: { bot: BotId }) {
  const t = useWords();
  const { value: points, failure } = useLoaded(
    useCallback(() => call("list-recovery-points", { bot }), [bot]),
  );
  const [chosen, setChosen] = useState<RecoveryPoint | null>(null);
  const [restored, setRestored] = useState<Restored | null>(null);
  return (
    <Dialog title={t("recover-computer")} onClose={closeDialog}>
      <div className="dialog-body fields">
        {restored ? (
          <Result restored={restored} />
        ) : chosen ? (
          <Confirmation
            bot={bot}
            point={chosen}
            onBack={() => setChosen(null)}
            onDone={setRestored}
          />
        ) : (
          <>
            {points && <p>{points[0] ? t("recover-choose") : t("recover-nothing")}</p>}
            <FailureNote failure={failure} />
            {points?.[0] && (
              <ul className="recovery-points" onKeyDown={moveFocus}>
                {points.map((point, position) => (
                  <li key={point.turn_id}>
                    <button
                      ref={position === 0 ? focusOnMount : undefined}
                      type="button"
                      className="recovery-point"
                      onClick={() => setChosen(point)}
                    >
                      <Point point={point} />
                      <ChevronRight />
                    </button>
                  </li>
                ))}
              </ul>
            )}
          </>
        )}
      </div>
    </Dialog>
  );
}

function Point({ point: { opening, at_ms } }: { point: RecoveryPoint }) {
  const t = useWords();
  const formats = useFormats();
  return (
    <span className="file-text">
      <span className="ellipsis">{opening || t("attachments")}</span>
      <span className="hint">{`${formats.day(at_ms)} ${formats.time(at_ms)}`}</span>
    </span>
  );
}

interface ConfirmationProps {
  bot: BotId;
  point: RecoveryPoint;
  onBack(): void;
  onDone(restored: Restored): void;
}

function Confirmation({ bot, point, onBack, onDone }: ConfirmationProps) {
  const t = useWords();
  const { run, busy, failure } = useAction();
  const recover = () => call("recover-computer", { bot, turn: point.turn_id }).then(onDone);
  return (
    <>
      <p>{t("recover-question")}</p>
      <div className="recovery-points">
        <div className="recovery-point">
          <Point point={point} />
        </div>
      </div>
      <p className="hint">{t("recover-effect")}</p>
      <FailureNote failure={failure} />
      <div className="button-row">
        {busy && <span className="spinner" />}
        <button
          ref={focusOnMount}
          type="button"
          className="button"
          disabled={busy}
          onClick={onBack}
        >
          {t("back")}
        </button>
        <button
          type="button"
          className="button destructive"
          disabled={busy}
          // The second half of a double click on the list confirms nothing.
          onClick={({ detail: clicks }) => clicks < 2 && run(recover)}
        >
          {t("recover")}
        </button>
      </div>
    </>
  );
}

function Result({ restored }: { restored: Restored }) {
  const t = useWords();
  return (
    <>
      <p role="status">{t("recover-result", { count: restored.files })}</p>
      <LeftAlone restored={restored} />
      <div className="button-row">
        <button ref={focusOnMount} type="button" className="button primary" onClick={closeDialog}>
          {t("done")}
        </button>
      </div>
    </>
  );
}
