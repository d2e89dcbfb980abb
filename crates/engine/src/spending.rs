//! Costs, days and caps.

use std::ops::Range;

use anybot_protocol::{BotId, BotSettings, DayUsage, Origin, Price, Problem, RunCap, Usage};
use anybot_store::{Spent, Tables};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::models::{Chosen, Wanted};
use crate::services::{Services, now_ms, time_zone};
use crate::worker::{Payer, Running};
use crate::{Engine, Result};

const SHORTEST_DAY_MS: i64 = 23 * 3_600_000;
const MOST_DAYS: u32 = 366;
/// Uncached tokens a day in turns that no person started, for a bot with no cap of its own.
const UNATTENDED_TOKENS: u64 = 2_000_000;

impl Engine {
    /// The days that cost anything among the last `days`, oldest first.
    pub fn usage(&self, only: Option<BotId>, days: u32) -> Result<Vec<DayUsage>> {
        let store = &self.services.store;
        let bots = store
            .read(|tables| only.map_or_else(|| tables.bots(), |bot| Ok(vec![tables.bot(bot)?])))?;
        let zone = self.services.time_zone()?;
        let newest_first = std::iter::successors(Some(today(&zone)), |day| day.yesterday().ok());
        let mut usage = Vec::new();
        for day in newest_first.take(days.min(MOST_DAYS) as usize) {
            let span = span_of(day, &zone)?;
            for bot in bots.iter().rev() {
                let spent = store.read(|tables| tables.spent_between(bot.id, span.clone()))?;
                if spent != Spent::default() {
                    usage.push(DayUsage {
                        bot: bot.id,
                        day: day.to_string(),
                        usage: spent.total(),
                    });
                }
            }
        }
        usage.reverse();
        Ok(usage)
    }
}

impl Services {
    /// Reads the caps and the price afresh, so that a change takes hold in a running turn.
    /// Returns the price of the request that may now be made.
    pub fn check_caps(
        &self,
        running: &Running,
        wanted: &Wanted,
        chosen: &Chosen,
    ) -> Result<Option<Price>> {
        let settings = self.store.read(|tables| tables.bot(running.lane.bot))?.settings;
        let entered =
            if settings.choice() == wanted.choice { settings.price } else { wanted.price };
        let price = entered.or(chosen.model.price);
        let is_attended = running.mandate.origin == Origin::Person;
        if is_attended && settings.daily_tokens.is_none() && settings.daily_dollars.is_none() {
            return Ok(price);
        }
        let unpriced = || Problem::PriceUnknown { model: wanted.choice.model.clone() };
        self.store.read(|tables| {
            let day = cap_day(tables)?;
            for Payer { bot, turn, cap } in running.payers() {
                let settings = BotSettings { price, ..tables.bot(bot)?.settings };
                if price.is_none() && (settings.daily_dollars.is_some() || cap.dollars.is_some()) {
                    return Err(unpriced());
                }
                let is_attended = tables.origin(turn)? == Some(Origin::Person);
                within_day(tables, bot, &settings, is_attended, &day).map_err(|reached| {
                    match reached {
                        Problem::TokenCap { .. }
                        | Problem::MoneyCap { .. }
                        | Problem::UnattendedCap { .. }
                            if turn != running.turn =>
                        {
                            Problem::CallerCap { name: settings.name.clone() }
                        }
                        other => other,
                    }
                })?;
                if cap != RunCap::default() {
                    within_run(cap, tables.charged_to_turn(turn)?, price)?;
                }
            }
            Ok(price)
        })
    }
}

fn within_day(
    tables: &Tables<'_>,
    id: BotId,
    bot: &BotSettings,
    is_attended: bool,
    day: &Range<i64>,
) -> Result<()> {
    if bot.daily_tokens.is_some() || bot.daily_dollars.is_some() {
        return within_caps(bot, tables.charged_between(id, day.clone())?);
    }
    if is_attended {
        return Ok(());
    }
    match tables.charged_unattended(id, day.clone())?.total().uncached_tokens() {
        UNATTENDED_TOKENS.. => Err(Problem::UnattendedCap { limit: UNATTENDED_TOKENS }),
        _ => Ok(()),
    }
}

fn within_run(cap: RunCap, spent: Spent, price: Option<Price>) -> Result<()> {
    match cap {
        RunCap { tokens: Some(limit), .. } if spent.total().uncached_tokens() >= limit => {
            Err(Problem::RunTokenCap { limit })
        }
        RunCap { dollars: Some(limit), .. } if dollars(spent, price) >= limit => {
            Err(Problem::RunMoneyCap { limit })
        }
        _ => Ok(()),
    }
}

/// What was spent before a price was known counts at this one.
fn dollars(spent: Spent, price: Option<Price>) -> f64 {
    let unpriced = spent.unpriced.and_then(|usage| with_cost(usage, price).dollars);
    spent.priced.and_then(|usage| usage.dollars).unwrap_or(0.0) + unpriced.unwrap_or(0.0)
}

fn within_caps(bot: &BotSettings, spent: Spent) -> Result<()> {
    if let Some(limit) = bot.daily_tokens.filter(|&limit| spent.total().uncached_tokens() >= limit)
    {
        return Err(Problem::TokenCap { limit });
    }
    match bot.daily_dollars {
        Some(limit) if dollars(spent, bot.price) >= limit => Err(Problem::MoneyCap { limit }),
        _ => Ok(()),
    }
}

/// The provider's own figure wins over the person's price.
pub(crate) fn with_cost(usage: Usage, price: Option<Price>) -> Usage {
    let cost = |price: Price| {
        let fresh = usage.input_tokens.saturating_sub(usage.cached_tokens);
        let parts = [
            (fresh, price.input),
            (usage.cached_tokens, price.cached),
            (usage.output_tokens, price.output),
        ];
        parts.iter().map(|&(tokens, price)| tokens as f64 * price).sum::<f64>() / 1e6
    };
    Usage { dollars: usage.dollars.filter(|dollars| *dollars >= 0.0).or(price.map(cost)), ..usage }
}

/// The span that daily caps count now.
pub(crate) fn cap_day(tables: &Tables<'_>) -> Result<Range<i64>> {
    day_after_change(now_ms(), &time_zone(&tables.settings()?), tables.held_day()?)
}

/// A change of zone cuts no day short, or it would renew a cap. The day that it was made in, `held`,
/// ends as it would have, and the next is stretched to a midnight of the new zone.
fn day_after_change(now_ms: i64, zone: &TimeZone, held: Option<Range<i64>>) -> Result<Range<i64>> {
    let around = |ms| {
        let moment = Timestamp::from_millisecond(ms).unwrap_or_default();
        span_of(zone.to_datetime(moment).date(), zone)
    };
    let Some(held) = held else { return around(now_ms) };
    let next = held.end..around(held.end + SHORTEST_DAY_MS - 1)?.end;
    [held, next].into_iter().find(|day| day.contains(&now_ms)).map_or_else(|| around(now_ms), Ok)
}

fn today(zone: &TimeZone) -> Date {
    zone.to_datetime(Timestamp::now()).date()
}

fn span_of(day: Date, zone: &TimeZone) -> Result<Range<i64>> {
    let start = |day: Date| zone.to_timestamp(day.into()).map(|start| start.as_millisecond());
    let span = start(day).and_then(|first| Ok(first..start(day.tomorrow()?)?));
    span.map_err(|error| Problem::Internal { detail: error.to_string() })
}

#[cfg(test)]
mod tests {
    use anybot_protocol::ProviderId;

    use super::*;

    const PRICE: Price = Price { input: 2.0, cached: 0.5, output: 10.0 };
    const USAGE: Usage = Usage {
        input_tokens: 3_000_000,
        cached_tokens: 2_000_000,
        output_tokens: 500_000,
        dollars: None,
    };

    #[test]
    fn a_cost_is_the_providers_then_the_persons_then_unknown() {
        assert_eq!(
            with_cost(Usage { dollars: Some(0.25), ..USAGE }, Some(PRICE)).dollars,
            Some(0.25)
        );
        assert_eq!(with_cost(USAGE, Some(PRICE)).dollars, Some(8.0));
        assert_eq!(with_cost(USAGE, None).dollars, None);
    }

    #[test]
    fn cached_tokens_do_not_count_and_unpriced_ones_do() {
        let bot = BotSettings { price: Some(PRICE), ..BotSettings::new("a", ProviderId(1), "m") };
        let spent =
            Spent { priced: Some(Usage { dollars: Some(1.0), ..USAGE }), unpriced: Some(USAGE) };
        let check = |daily_tokens, daily_dollars| {
            within_caps(&BotSettings { daily_tokens, daily_dollars, ..bot.clone() }, spent)
        };
        assert_eq!(check(Some(3_000_001), Some(9.01)), Ok(()));
        assert_eq!(check(Some(3_000_000), None), Err(Problem::TokenCap { limit: 3_000_000 }));
        assert_eq!(check(None, Some(9.0)), Err(Problem::MoneyCap { limit: 9.0 }));
    }

    #[test]
    fn a_change_of_zone_cuts_no_day_short() {
        const HOUR: i64 = 3_600_000;
        let hours = |now: i64, zone| {
            let zone = TimeZone::get(zone).unwrap();
            let day = day_after_change(now * HOUR, &zone, Some(240 * HOUR..264 * HOUR)).unwrap();
            day.start / HOUR..day.end / HOUR
        };
        assert_eq!(hours(263, "Etc/GMT-8"), 240..264);
        assert_eq!(hours(264, "Etc/GMT-8"), 264..304);
        assert_eq!(hours(304, "Etc/GMT-8"), 304..328);
        assert_eq!(hours(266, "Etc/GMT+1"), 264..289);
        assert_eq!(hours(264, "UTC"), 264..288);
        assert_eq!(hours(100, "UTC"), 96..120, "the clock was set back");
    }

    #[test]
    fn a_day_follows_the_wall_clock() {
        let hours = |zone, day: &str| {
            let span = span_of(day.parse().unwrap(), &TimeZone::get(zone).unwrap()).unwrap();
            (span.end - span.start) / 3_600_000
        };
        assert_eq!(hours("Asia/Taipei", "2027-03-14"), 24);
        assert_eq!(hours("America/New_York", "2027-03-14"), 23);
        assert_eq!(hours("America/Santiago", "2026-09-06"), 23);
    }
}
