//! Costs, days and caps.

use std::ops::Range;

use anybot_protocol::{BotId, BotSettings, DayUsage, Price, Problem, Usage};
use anybot_store::Spent;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::models::{Chosen, Wanted};
use crate::services::Services;
use crate::{Engine, Result};

const MOST_DAYS: u32 = 366;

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
        bot: BotId,
        wanted: &Wanted,
        chosen: &Chosen,
    ) -> Result<Option<Price>> {
        let settings = self.store.read(|tables| tables.bot(bot))?.settings;
        let entered =
            if settings.choice() == wanted.choice { settings.price } else { wanted.price };
        let price = entered.or(chosen.model.price);
        if settings.daily_tokens.is_none() && settings.daily_dollars.is_none() {
            return Ok(price);
        }
        if settings.daily_dollars.is_some() && price.is_none() {
            return Err(Problem::PriceUnknown { model: wanted.choice.model.clone() });
        }
        let zone = self.time_zone()?;
        let span = span_of(today(&zone), &zone)?;
        let spent = self.store.read(|tables| tables.spent_between(bot, span))?;
        within_caps(&BotSettings { price, ..settings }, spent).map(|()| price)
    }
}

fn within_caps(bot: &BotSettings, spent: Spent) -> Result<()> {
    if let Some(limit) = bot.daily_tokens.filter(|&limit| spent.total().uncached_tokens() >= limit)
    {
        return Err(Problem::TokenCap { limit });
    }
    // What was spent before the price was entered counts at that price.
    let unpriced = spent.unpriced.and_then(|usage| with_cost(usage, bot.price).dollars);
    let dollars =
        spent.priced.and_then(|usage| usage.dollars).unwrap_or(0.0) + unpriced.unwrap_or(0.0);
    match bot.daily_dollars {
        Some(limit) if dollars >= limit => Err(Problem::MoneyCap { limit }),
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
