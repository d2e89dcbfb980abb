import { ChevronLeft, Pause, Pencil, Play, Trash2, Zap } from "lucide-react";
import { useState } from "react";
import { ConfirmRemoval } from "../design/ConfirmRemoval";
import { FailureNote } from "../design/FailureNote";
import { IconButton } from "../design/IconButton";
import { focusOnMount } from "../design/Popover";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Routine } from "../protocol";
import { Adoption } from "./Adoption";
import { StateTag } from "./parts";
import { RoutineEditor } from "./RoutineEditor";
import { RoutineFacts } from "./RoutineFacts";
import { RunHistory } from "./RunHistory";
import { problemOf } from "./state";
import { WebhookSetup } from "./WebhookSetup";
import { wordWhen } from "./words";

/** One routine: what it does, its controls and its history. */
export function RoutinePage({ routine, onBack }: { routine: Routine; onBack(): void }) {
  const t = useWords();
  const { id, bot, paused, settings } = routine;
  const loads = useEngine((state) => state.loads);
  const [open, setOpen] = useState<"editor" | "removal" | null>(null);
  const { run, busy, failure } = useAction();
  const problem = problemOf(routine);
  const act = (request: () => Promise<unknown>) => () => busy || run(request);

  return (
    <div className="dialog-body sections routine-page">
      <div className="fields">
        <div className="routine-head">
          <IconButton ref={focusOnMount} label={t("all-routines")} onClick={onBack}>
            <ChevronLeft />
          </IconButton>
          <div className="routine-text">
            <div className="routine-name" aria-live="polite">
              <h3>{settings.name}</h3>
              <StateTag routine={routine} />
            </div>
            <p>{wordWhen(t, routine)}</p>
          </div>
        </div>
        <div className="routine-actions">
          {bot !== null && (
            <>
              <button
                type="button"
                className="button pill"
                onClick={act(() => call("run-routine", { routine: id }))}
              >
                <Zap />
                {t("run-now")}
              </button>
              <button
                type="button"
                className="button pill"
                onClick={act(() => call("pause-routine", { routine: id, paused: !paused }))}
              >
                {paused ? <Play /> : <Pause />}
                {paused ? t("resume-routine") : t("pause-routine")}
              </button>
              <button type="button" className="button pill" onClick={() => setOpen("editor")}>
                <Pencil />
                {t("edit")}
              </button>
            </>
          )}
          {bot === null && <Adoption routine={routine} />}
          <button
            type="button"
            className="button pill quiet danger"
            onClick={() => setOpen("removal")}
          >
            <Trash2 />
            {t("remove")}
          </button>
        </div>
        <FailureNote failure={failure} />
        <FailureNote failure={problem?.code === "no-webhook-secret" ? null : problem} past />
        <RoutineFacts settings={settings} next={paused || bot === null ? [] : routine.next_ms} />
      </div>
      {settings.trigger?.type === "webhook" && (
        <WebhookSetup routine={routine} source={settings.trigger.source} />
      )}
      <RunHistory key={loads} routine={routine} />
      {open === "editor" && bot !== null && (
        <RoutineEditor bot={bot} routine={routine} onClose={() => setOpen(null)} />
      )}
      {open === "removal" && (
        <ConfirmRemoval
          name={settings.name}
          remove={() => call("remove-routine", { routine: id })}
          onClose={() => setOpen(null)}
        >
          <p>{t("remove-routine-effect")}</p>
        </ConfirmRemoval>
      )}
    </div>
  );
}
