import { useCallback, useState } from "react";
import { FailureNote } from "../design/FailureNote";
import { Fold, Segments } from "../design/fields";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useLoaded } from "../engine/useLoaded";
import { useFormats, useWords } from "../i18n/useWords";
import type { BotId } from "../protocol";
import { inSidebarOrder } from "../sidebar/sections";
import { Chart } from "./Chart";
import { BotTable, capOf, DayTable } from "./Tables";
import { byDay, type Measure, tally } from "./tally";
import { useAmounts } from "./useAmounts";
import "./usage.css";

const WEEK = 7;
const MONTH = 30;

export function UsageSettings() {
  const t = useWords();
  const formats = useFormats();
  const word = useAmounts();
  const bots = inSidebarOrder(useEngine((state) => state.bots));
  const [count, setCount] = useState(WEEK);
  const [measure, setMeasure] = useState<Measure>("tokens");
  const [chosen, choose] = useState<BotId | null>(null);
  // Loaded again whenever a turn starts or ends, and when the engine comes back.
  const news = useEngine(({ loads, bots }) =>
    [loads, ...bots.map((bot) => bot.status.turn)].join(),
  );
  const { value: usage, failure } = useLoaded(
    // biome-ignore lint/correctness/useExhaustiveDependencies: see above
    useCallback(() => call("list-usage", { bot: null, days: MONTH }), [news]),
  );
  if (!usage) {
    return (
      <div className="dialog-body fields usage">
        {failure ? (
          <FailureNote failure={failure} />
        ) : (
          <p className="chat-loading">{t("loading")}</p>
        )}
      </div>
    );
  }

  const today = formats.dayOf(Date.now());
  const only = bots.find(({ id }) => id === chosen);
  const days = byDay(only ? usage.filter(({ bot }) => bot === only.id) : usage, today, count);
  const total = tally(days.flatMap((day) => day.usage));
  return (
    <div className="dialog-body fields usage">
      <div className="usage-bar">
        <div className="usage-total">
          <p className="hint ellipsis">
            {measure === "tokens" ? t("usage-tokens") : t("usage-cost")} ·{" "}
            {only?.settings.name ?? t("all-bots")}
          </p>
          <p>{word(total, measure)}</p>
        </div>
        <Segments<Measure>
          label={t("usage-measure")}
          options={[
            ["tokens", t("usage-tokens")],
            ["dollars", t("usage-cost")],
          ]}
          value={measure}
          onChange={setMeasure}
        />
        <Segments<number>
          label={t("usage-period")}
          options={[WEEK, MONTH].map((count) => [count, t("usage-days", { count })])}
          value={count}
          onChange={setCount}
        />
      </div>
      <div className="chart-frame">
        <Chart days={days} bots={bots} measure={measure} cap={only ? capOf(only, measure) : null} />
        {total[measure] === 0 && (
          <p className="hint">{total.unpriced ? t("usage-no-price") : t("usage-none")}</p>
        )}
      </div>
      {bots.length > 0 && (
        <BotTable days={byDay(usage, today, count)} bots={bots} chosen={chosen} onChoose={choose} />
      )}
      <p className="hint">{t("usage-help")}</p>
      {bots.some((bot) => capOf(bot, "tokens") === null && capOf(bot, "dollars") === null) && (
        <p className="hint">{t("usage-default-cap")}</p>
      )}
      <Fold label={t("usage-by-day")}>
        <DayTable days={days} />
      </Fold>
    </div>
  );
}
