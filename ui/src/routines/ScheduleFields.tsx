import type { ComponentProps } from "react";
import { Field, Input, SelectField, TextField } from "../design/fields";
import { wordPhrase } from "../i18n/catalogue";
import { useWords } from "../i18n/useWords";
import { zoneOptions } from "../settings/TimeZone";
import { controlsOf, type Form, type FormProps, frequencies, weekdays } from "./draft";
import { PREVIEW_ID } from "./Preview";

const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);

/** `wrong` is the field that the engine has refused. */
export function ScheduleFields({ form, change, wrong }: FormProps & { wrong: string | null }) {
  const t = useWords();
  const has = controlsOf(form);
  const { frequency } = form;
  const bind = (key: "interval" | "time" | "date" | "until") => ({
    value: form[key],
    onChange: (typed: string) => change({ [key]: typed }),
    ...(wrong === key && { "aria-invalid": true, "aria-describedby": PREVIEW_ID }),
  });
  return (
    <>
      <div className="field-row">
        <SelectField
          label={t("repeat")}
          options={frequencies.map((frequency) => [frequency, t(`frequency-${frequency}`)])}
          value={form.frequency}
          onChange={(frequency) => change({ frequency })}
        />
        {has.repeats ? (
          <Field label={t("interval")}>
            {(control) => (
              <div className="with-unit">
                <Input {...control} inputMode="numeric" placeholder="1" {...bind("interval")} />
                <span>
                  {Number(form.interval || 1) === 1
                    ? t("interval-unit", { frequency })
                    : t("interval-units", { frequency })}
                </span>
              </div>
            )}
          </Field>
        ) : (
          <TextField label={t("once-date")} type="date" {...bind("date")} />
        )}
        {has.time && <TextField label={t("time-of-day")} type="time" {...bind("time")} />}
      </div>
      {has.days && <Days form={form} change={change} />}
      {has.dayBy && <DayOfMonth form={form} change={change} />}
      <div className="field-row">
        <SelectField
          label={t("time-zone")}
          options={[[null, t("own-zone")], ...zoneOptions(form.timezone)]}
          value={form.timezone}
          onChange={(timezone) => change({ timezone })}
        />
        {has.repeats && <LastDay {...bind("until")} />}
      </div>
    </>
  );
}

/** WebKit shows today in an empty date field, and has no control that empties one. */
function LastDay(input: ComponentProps<typeof Input>) {
  const t = useWords();
  return (
    <Field label={t("until")}>
      {(control) => (
        <div className="input-with-button last-day">
          <Input {...control} type="date" {...input} />
          {input.value ? (
            <button type="button" className="button" onClick={() => input.onChange("")}>
              {t("until-clear")}
            </button>
          ) : (
            <span aria-hidden>{t("until-none")}</span>
          )}
        </div>
      )}
    </Field>
  );
}

function Days({ form: { days }, change }: FormProps) {
  const t = useWords();
  return (
    <fieldset className="field">
      <legend>{t("on-days")}</legend>
      <div className="weekdays">
        {weekdays.map((day, index) => (
          <label key={day} className="choice">
            <input
              type="checkbox"
              aria-label={wordPhrase(t, { key: "schedule-weekday", args: { number: index + 1 } })}
              checked={days.includes(day)}
              onChange={({ target }) =>
                change({ days: target.checked ? [...days, day] : days.filter((it) => it !== day) })
              }
            />
            {t("short-weekday", { day })}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function DayOfMonth({ form, change }: FormProps) {
  const t = useWords();
  const has = controlsOf(form);
  const word = (key: string, args: Record<string, number>) => wordPhrase(t, { key, args });
  return (
    <div className="field-row">
      <SelectField<Form["dayBy"]>
        label={t("day-by")}
        options={[
          ["number", t("day-by-number")],
          ["weekday", t("day-by-weekday")],
        ]}
        value={form.dayBy}
        onChange={(dayBy) => change({ dayBy })}
      />
      {has.month && (
        <SelectField
          label={t("month")}
          options={upTo(12).map((month) => [month, word("schedule-month", { month })])}
          value={form.month}
          onChange={(month) => change({ month })}
        />
      )}
      {has.monthDay && (
        <SelectField
          label={t("month-day")}
          hint={form.monthDay > 28 ? t("short-month-hint") : undefined}
          options={upTo(31).map((day) => [day, word("schedule-ordinal", { day })])}
          value={form.monthDay}
          onChange={(monthDay) => change({ monthDay })}
        />
      )}
      {has.weekday && (
        <>
          <SelectField
            label={t("which-week")}
            options={[...upTo(5), -1].map((week) => [week, t("nth-week", { week })])}
            value={form.week}
            onChange={(week) => change({ week })}
          />
          <SelectField
            label={t("weekday")}
            options={weekdays.map((day, at) => [day, word("schedule-weekday", { number: at + 1 })])}
            value={form.weekday}
            onChange={(weekday) => change({ weekday })}
          />
        </>
      )}
    </div>
  );
}
