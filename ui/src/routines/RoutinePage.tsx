import { ChevronLeft, Pause, Pencil, Play, Trash2, Zap } from "lucide-react";
import { type ReactNode, useState } from "react";
import { wordComputer } from "../computers/names";
import { ConfirmRemoval } from "../design/ConfirmRemoval";
import { Exact } from "../design/Exact";
import { FailureNote } from "../design/FailureNote";
import { IconButton } from "../design/IconButton";
import { focusOnMount } from "../design/Popover";
import { scrollable } from "../design/scrollable";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useFormats, useWords } from "../i18n/useWords";
import type { Routine } from "../protocol";
import { Adoption } from "./Adoption";
import { StateTag, Times } from "./parts";
import { RoutineEditor } from "./RoutineEditor";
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
        <Facts routine={routine} />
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

function Facts({ routine: { settings, next_ms, paused, bot } }: { routine: Routine }) {
  const t = useWords();
  const formats = useFormats();
  const { prompt, trigger, check, cap } = settings;
  const caps = [
    cap.tokens !== null && t("token-count", { count: cap.tokens }),
    cap.dollars !== null && formats.dollars(cap.dollars),
  ].filter(Boolean);
  const code = (text: string) => (
    <code>
      <Exact text={text} block />
    </code>
  );
  const facts: [string, ReactNode][] = [
    [
      t("routine-prompt"),
      <p key="prompt" className="prompt" {...scrollable}>
        {prompt}
      </p>,
    ],
    [
      trigger ? t("next-looks") : t("next-runs"),
      next_ms.length > 0 && !paused && bot !== null && <Times times={next_ms} />,
    ],
    [t("watch-command"), trigger?.type === "watch" && code(trigger.command)],
    [t("page-address"), trigger?.type === "page" && code(trigger.url)],
    [t("page-selector"), trigger?.type === "page" && trigger.selector && code(trigger.selector)],
    [t("folder-computer"), trigger?.type === "folder" && wordComputer(t, trigger.computer)],
    [
      t("webhook-events"),
      trigger?.type === "webhook" && (trigger.events.join(", ") || t("all-events")),
    ],
    [t("routine-check"), check && code(check)],
    [t("run-cap"), caps.join(" · ")],
  ];
  return (
    <dl className="setting-group facts routine-facts">
      {facts
        .filter(([, value]) => value)
        .flatMap(([name, value]) => [
          <dt key={name}>{name}</dt>,
          <dd key={`${name}:`}>{value}</dd>,
        ])}
    </dl>
  );
}
