import { BotAvatar } from "../avatar/BotAvatar";
import { useFormats, useWords } from "../i18n/useWords";
import type { Bot, BotId, Usage } from "../protocol";
import { type Day, type Measure, type Tally, tally } from "./tally";
import { useAmounts } from "./useAmounts";

export function capOf({ settings }: Bot, measure: Measure): number | null {
  return measure === "tokens" ? settings.daily_tokens : settings.daily_dollars;
}

interface Props {
  days: Day[];
  bots: Bot[];
  chosen: BotId | null;
  onChoose(bot: BotId | null): void;
}

/** Each bot's share, and how near it is to its caps today. Its name picks it out in the chart. */
export function BotTable({ days, bots, chosen, onChoose }: Props) {
  const t = useWords();
  const usedBy = (id: BotId, some: Day[]) =>
    some.flatMap(({ usage }) => usage.filter(({ bot }) => bot === id));
  return (
    <table className="usage-table" aria-label={t("usage-by-bot")}>
      <thead>
        <tr>
          <Headings first={t("usage-bot")} />
          <th className="caps">{t("usage-caps")}</th>
        </tr>
      </thead>
      <tbody>
        {bots.map((bot) => (
          <tr key={bot.id}>
            <th scope="row">
              <button
                type="button"
                className="option"
                aria-pressed={bot.id === chosen}
                onClick={() => onChoose(bot.id === chosen ? null : bot.id)}
              >
                <BotAvatar avatar={bot.settings.avatar} size={20} />
                <span className="ellipsis">{bot.settings.name}</span>
              </button>
            </th>
            <Amounts usage={usedBy(bot.id, days)} />
            <td className="caps">
              <Caps bot={bot} today={tally(usedBy(bot.id, days.slice(-1)))} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The chart's numbers, newest first. */
export function DayTable({ days }: { days: Day[] }) {
  const t = useWords();
  const formats = useFormats();
  return (
    <table className="usage-table days" aria-label={t("usage-by-day")}>
      <thead>
        <tr>
          <Headings first={t("usage-day")} />
        </tr>
      </thead>
      <tbody>
        {days.toReversed().map(({ day, usage }) => (
          <tr key={day}>
            <th scope="row">{formats.calendarDay(day)}</th>
            <Amounts usage={usage} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Headings({ first }: { first: string }) {
  const t = useWords();
  return [first, t("usage-tokens"), t("usage-cost")].map((title) => <th key={title}>{title}</th>);
}

function Amounts({ usage }: { usage: Usage[] }) {
  const word = useAmounts();
  const all = tally(usage);
  return (
    <>
      <td>{word(all, "tokens")}</td>
      <td>{word(all, "dollars")}</td>
    </>
  );
}

function Caps({ bot, today }: { bot: Bot; today: Tally }) {
  const t = useWords();
  const formats = useFormats();
  const word = useAmounts();
  const meters = (["tokens", "dollars"] as const).flatMap((measure) => {
    const cap = capOf(bot, measure);
    if (cap === null) return [];
    const whole = measure === "tokens" ? formats.count(cap) : formats.dollars(cap);
    return (
      <label key={measure} className="cap-meter" data-reached={today[measure] >= cap}>
        {word(today, measure)} / {whole}
        <progress max={cap} value={today[measure]} />
      </label>
    );
  });
  return meters.length > 0 ? meters : <span className="hint">{t("no-cap")}</span>;
}
