use std::collections::BTreeMap;

use crate::wire;

wire! {
    /// When a routine runs, in the one spelling that `anybot_schedule::parse` gives. It is stored
    /// as it is, so this JSON must stay readable for good.
    #[serde(rename_all = "camelCase")]
    #[cfg_attr(test, ts(optional_fields))]
    pub struct Schedule {
        pub frequency: Frequency,
        /// 1 if left out. Counted from the routine's creation.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub interval: Option<u32>,
        /// From Monday on, each once.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub days_of_week: Option<Vec<Weekday>>,
        /// A month that is too short uses its last day.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub month_day: Option<i8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub weekday_of_month: Option<WeekdayOfMonth>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub month: Option<i8>,
        /// `HH:MM`, on the wall clock of the zone.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub time: Option<String>,
        /// An IANA name. Left out: the person's zone.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub timezone: Option<String>,
        /// `YYYY-MM-DD`: the day of a `once`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub date: Option<String>,
        /// `YYYY-MM-DD`: the last day of any other.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub until: Option<String>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum Frequency {
        Once,
        Minutely,
        Hourly,
        Daily,
        Weekly,
        Monthly,
        Yearly,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Weekday {
        #[serde(rename = "MO")]
        Monday,
        #[serde(rename = "TU")]
        Tuesday,
        #[serde(rename = "WE")]
        Wednesday,
        #[serde(rename = "TH")]
        Thursday,
        #[serde(rename = "FR")]
        Friday,
        #[serde(rename = "SA")]
        Saturday,
        #[serde(rename = "SU")]
        Sunday,
    }

    #[derive(Copy, Eq)]
    pub struct WeekdayOfMonth {
        /// 1 to 5, or -1 for the last. A month without a fifth is left out.
        pub week: i8,
        pub day: Weekday,
    }

    /// Words as codes: a key of the catalogues, and what fills it.
    pub struct Phrase {
        pub key: String,
        pub args: BTreeMap<String, PhraseArgument>,
    }

    #[serde(untagged)]
    pub enum PhraseArgument {
        Text(String),
        Number(i64),
        /// Worded first, then used as text. A list is a chain of these.
        Phrase(Phrase),
    }
}
