import { defaultAvatar } from "../avatar/drawings";
import { useFormats, useWords } from "../i18n/useWords";
import type { Bot } from "../protocol";
import { type Day, type Measure, roundCeiling, tally } from "./tally";
import { useAmounts } from "./useAmounts";

const TOP = 8;
const PLOT_HEIGHT = 132;
const BASE = TOP + PLOT_HEIGHT;
const BAR_SHARE = 0.56;
const MOST_LABELS = 7;

interface Props {
  days: Day[];
  bots: Bot[];
  measure: Measure;
  cap: number | null;
}

/** A bar for each day, stacked by bot. Widths are shares, so its text keeps its size at any width. */
export function Chart({ days, bots, measure, cap }: Props) {
  const t = useWords();
  const formats = useFormats();
  const word = useAmounts();
  const most = Math.max(cap ?? 0, ...days.map(({ usage }) => tally(usage)[measure]));
  const ceiling = roundCeiling(most);
  const height = (value: number) => (value / ceiling) * PLOT_HEIGHT;
  const across = (slots: number) => `${(slots / days.length) * 100}%`;
  const short = measure === "tokens" ? formats.shortCount : formats.dollars;
  const labelEvery = days.length > MOST_LABELS ? MOST_LABELS : 1;

  return (
    <svg className="chart" height={BASE + 24} role="img" aria-label={t("usage-chart")}>
      {[0, ceiling / 2, ceiling].map((value) => (
        <g key={value} transform={`translate(0 ${BASE - height(value)})`}>
          <line className="rule" x2="100%" />
          <text x={-8} y={4} textAnchor="end">
            {most > 0 && value > 0 ? short(value) : value === 0 && 0}
          </text>
        </g>
      ))}
      {days.map(({ day, usage }, index) => {
        let top = BASE;
        return (
          <g key={day}>
            {bots.map(({ id, settings }) => {
              const own = tally(usage.filter(({ bot }) => bot === id));
              if (own[measure] === 0) return null;
              const size = Math.max(2, height(own[measure]));
              top -= size;
              return (
                <rect
                  key={id}
                  data-colour={(settings.avatar ?? defaultAvatar).colour}
                  x={across(index + (1 - BAR_SHARE) / 2)}
                  y={top}
                  width={across(BAR_SHARE)}
                  height={size - 1}
                  rx={2}
                >
                  <title>{`${formats.calendarDay(day)} · ${settings.name} · ${word(own, measure)}`}</title>
                </rect>
              );
            })}
            {(days.length - 1 - index) % labelEvery === 0 && (
              <text
                className={labelEvery === 1 && index % 2 === 1 ? "minor" : undefined}
                x={across(index + 0.5)}
                y={BASE + 18}
                textAnchor="middle"
              >
                {formats.calendarDay(day)}
              </text>
            )}
          </g>
        );
      })}
      {cap !== null && (
        <g className="cap" transform={`translate(0 ${BASE - height(cap)})`}>
          <line x2="100%" />
          <text x={4} y={-5}>
            {t("cap-line", { amount: short(cap) })}
          </text>
        </g>
      )}
    </svg>
  );
}
