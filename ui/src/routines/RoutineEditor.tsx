import { type SubmitEvent, useState } from "react";
import { Dialog } from "../design/Dialog";
import { FailureNote } from "../design/FailureNote";
import { Fold, NumberField, Segments, SelectField, TextArea, TextField } from "../design/fields";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { DAY_MS } from "../i18n/formats";
import { useFormats, useWords } from "../i18n/useWords";
import type { BotId, Routine, RoutineId } from "../protocol";
import { inSidebarOrder } from "../sidebar/sections";
import { draftOf, type Form, formOf, hasSchedule, scheduleOf, starts } from "./draft";
import { Preview, usePreview } from "./Preview";
import { ScheduleFields } from "./ScheduleFields";
import { TriggerFields } from "./TriggerFields";
import { wrongField } from "./words";

interface Props {
  bot: BotId;
  /** Left out for a new one. */
  routine?: Routine;
  onSaved?(routine: RoutineId): void;
  onClose(): void;
}

export function RoutineEditor({ routine, onSaved, onClose, ...props }: Props) {
  const t = useWords();
  const { dayOf } = useFormats();
  const bots = inSidebarOrder(useEngine((state) => state.bots));
  const [bot, setBot] = useState(props.bot);
  const [form, setForm] = useState(() => formOf(routine?.settings, dayOf(Date.now() + DAY_MS)));
  const change = (changes: Partial<Form>) => setForm({ ...form, ...changes });
  const bind = (key: "name" | "prompt" | "check" | "capTokens" | "capDollars") => ({
    value: form[key],
    onChange: (typed: string) => change({ [key]: typed }),
  });
  const timed = hasSchedule(form);
  const schedule = timed ? JSON.stringify(scheduleOf(form)) : null;
  const [first] = useState(schedule);
  const [submitted, setSubmitted] = useState(schedule);
  const { run, busy, failure } = useAction();
  let preview = usePreview(schedule);
  if (failure && wrongField(failure) && schedule === submitted) {
    preview = { failure };
  } else if (schedule === first && routine?.description && !routine.paused) {
    // Only a changed schedule counts its intervals from now.
    preview = { value: { description: routine.description, times_ms: routine.next_ms } };
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const draft = draftOf(form);
    setSubmitted(schedule);
    void run(async () => {
      const { id } = await (routine
        ? call("update-routine", { routine: routine.id, bot, draft })
        : call("add-routine", { bot, draft }));
      onClose();
      onSaved?.(id);
    });
  }

  return (
    <Dialog
      title={routine ? t("edit-routine") : t("new-routine")}
      className="routine-editor"
      onClose={onClose}
    >
      <form onSubmit={submit}>
        <div className="dialog-body fields">
          <div className="field-row">
            <TextField
              label={t("name")}
              placeholder={t("routine-name-placeholder")}
              required
              data-autofocus
              {...bind("name")}
            />
            {routine && bots.length > 1 && (
              <SelectField<BotId>
                label={t("routine-bot")}
                options={bots.map(({ id, settings }) => [id, settings.name])}
                value={bot}
                onChange={setBot}
              />
            )}
          </div>
          <TextArea
            label={t("routine-prompt")}
            placeholder={t("routine-prompt-placeholder")}
            required
            {...bind("prompt")}
          />
          <div className="field starts">
            <span aria-hidden="true">{t("routine-start")}</span>
            <Segments
              label={t("routine-start")}
              options={starts.map((start) => [start, t(`start-${start}`)])}
              value={form.start}
              onChange={(start) => change({ start })}
            />
            {form.start !== "schedule" && (
              <p className="hint">{t("about-start", { start: form.start })}</p>
            )}
          </div>
          <TriggerFields form={form} change={change} />
          {timed && (
            <ScheduleFields form={form} change={change} wrong={wrongField(preview.failure)} />
          )}
          <Fold label={t("check-and-caps")}>
            <TextArea
              label={t("routine-check")}
              hint={t("routine-check-hint")}
              placeholder="test -s report.md"
              code
              {...bind("check")}
            />
            <div className="field-row">
              <NumberField
                label={t("run-tokens")}
                placeholder={t("no-cap")}
                max={Number.MAX_SAFE_INTEGER}
                {...bind("capTokens")}
              />
              <NumberField
                label={t("run-dollars")}
                placeholder={t("no-cap")}
                decimal
                {...bind("capDollars")}
              />
            </div>
          </Fold>
        </div>
        <div className="dialog-footer">
          {timed && <Preview {...preview} />}
          {/* The preview already says what is wrong with a schedule. */}
          <FailureNote failure={wrongField(failure) ? null : failure} />
          <div className="button-row">
            <button type="button" className="button" onClick={onClose}>
              {t("cancel")}
            </button>
            <button type="submit" className="button primary" disabled={busy}>
              {routine ? t("save") : t("create")}
            </button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}
