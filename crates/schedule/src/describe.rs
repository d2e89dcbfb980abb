//! A schedule in words, as keys of `locales/*/schedule.ftl`.

use anybot_protocol::PhraseArgument::{self, Phrase as Words, Text};
use anybot_protocol::{Frequency, Phrase, Weekday, WeekdayOfMonth};
use jiff::civil::Date;

use crate::calendar::{DayOfMonth, Days};
use crate::recurrence::{Recurrence, Rule};
use crate::spelling::WEEK;

const LEAP_YEAR: i16 = 2000;

impl Recurrence {
    pub fn describe(&self) -> Phrase {
        let every = |key| phrase(key, [("interval", number(self.interval))]);
        let mut so_far = match &self.rule {
            Rule::Ticks(_) if self.schedule.frequency == Frequency::Hourly => every("hourly"),
            Rule::Ticks(_) => every("minutely"),
            Rule::Calendar(on, time) => {
                let time = Text(time.strftime("%H:%M").to_string());
                phrase("at", [("rest", Words(days(on, self.interval))), ("time", time)])
            }
        };
        // To minutes and hours, the zone says only when the last day ends.
        let zone_matters = matches!(self.rule, Rule::Calendar(..)) || self.until.is_some();
        if let Some(zone) = &self.schedule.timezone
            && zone_matters
            && !self.is_in_person_zone
        {
            so_far = phrase("in-zone", [("rest", Words(so_far)), ("zone", Text(zone.clone()))]);
        }
        match self.until {
            Some(until) => phrase("until", [("rest", Words(so_far)), ("date", date(until))]),
            None => so_far,
        }
    }
}

fn days(days: &Days, interval: i64) -> Phrase {
    let every = ("interval", number(interval));
    match days {
        Days::Once(day) => phrase("once", [("date", date(*day))]),
        Days::Daily => phrase("daily", [every]),
        Days::Weekly(days) if interval == 1 && days[..] == WEEK[..5] => phrase("workdays", []),
        Days::Weekly(days) => phrase("weekly", [every, ("days", list(days))]),
        Days::Monthly(DayOfMonth::Number(day)) => {
            phrase("monthly-day", [every, ("day", number(*day))])
        }
        Days::Monthly(DayOfMonth::Weekday(day)) => {
            phrase("monthly-weekday", [every, ("weekday", nth_weekday(*day))])
        }
        Days::Yearly { month, day } => {
            phrase("yearly", [every, ("date", day_of_year(*month, *day))])
        }
    }
}

fn day_of_year(month: i8, day: DayOfMonth) -> PhraseArgument {
    let in_month = ("month", number(month));
    Words(match day {
        DayOfMonth::Number(day) if Date::new(LEAP_YEAR, month, day).is_err() => {
            phrase("end-of-month", [in_month])
        }
        DayOfMonth::Number(day) => phrase("day-in-month", [in_month, ("day", number(day))]),
        DayOfMonth::Weekday(day) => {
            phrase("weekday-in-month", [in_month, ("weekday", nth_weekday(day))])
        }
    })
}

fn list(days: &[Weekday]) -> PhraseArgument {
    fn joined(key: &str, days: &[Weekday]) -> PhraseArgument {
        match days {
            [] => Text(String::new()),
            [only] => weekday(*only),
            [rest @ .., last] => {
                Words(phrase(key, [("rest", joined("list", rest)), ("next", weekday(*last))]))
            }
        }
    }
    joined("list-end", days)
}

fn nth_weekday(WeekdayOfMonth { week, day }: WeekdayOfMonth) -> PhraseArgument {
    Words(phrase("nth-weekday", [("week", number(week)), ("weekday", weekday(day))]))
}

fn weekday(day: Weekday) -> PhraseArgument {
    Words(phrase("weekday", [("number", number(day as i64 + 1))]))
}

fn date(date: Date) -> PhraseArgument {
    // As a number, the year would get a thousands separator.
    let year = ("year", Text(date.year().to_string()));
    Words(phrase("date", [year, ("month", number(date.month())), ("day", number(date.day()))]))
}

fn number(number: impl Into<i64>) -> PhraseArgument {
    PhraseArgument::Number(number.into())
}

fn phrase<const N: usize>(key: &str, args: [(&str, PhraseArgument); N]) -> Phrase {
    let args = args.map(|(name, value)| (name.to_owned(), value)).into();
    Phrase { key: format!("schedule-{key}"), args }
}
