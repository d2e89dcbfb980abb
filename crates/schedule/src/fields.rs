//! A schedule's fields by their proper names, however the keys were written.

use std::collections::BTreeMap;

use anybot_protocol::Problem;
use serde_json::{Map, Value};

use crate::spelling::{plain, trim};

const NAMES: [&str; 10] = [
    "frequency",
    "interval",
    "daysOfWeek",
    "monthDay",
    "weekdayOfMonth",
    "month",
    "time",
    "timezone",
    "date",
    "until",
];
const MOST_LETTERS_SHOWN: usize = 80;

/// Holds each key as it was written, and its value.
pub(crate) struct Fields<'a>(BTreeMap<&'static str, (&'a str, &'a Value)>);

impl<'a> Fields<'a> {
    pub fn new(object: &'a Map<String, Value>) -> Result<Self, Problem> {
        let mut fields = BTreeMap::new();
        for (key, value) in object {
            // A model that must fill in every field leaves the unwanted ones blank.
            if value.is_null() || value.as_str().is_some_and(|text| trim(text).is_empty()) {
                continue;
            }
            let bare = plain(key).replace(['_', '-', ' '], "");
            let name = NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(&bare));
            let name = name.ok_or_else(|| Problem::ScheduleUnknownField { name: cut(key) })?;
            if let Some((earlier, _)) = fields.insert(name, (key.as_str(), value)) {
                return Err(Problem::ScheduleConflict { name: cut(earlier), other: cut(key) });
            }
        }
        Ok(Self(fields))
    }

    pub fn get(&self, name: &str) -> Option<&'a Value> {
        self.0.get(name).map(|(_, value)| *value)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str, &Value) -> bool) {
        self.0.retain(|name, (_, value)| keep(name, value));
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().copied()
    }

    /// `None` if the field is absent. It is refused if `read` makes nothing of it.
    pub fn read<T>(
        &self,
        name: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, Problem> {
        let invalid = |value| Problem::ScheduleInvalid { name: name.into(), value: shown(value) };
        self.get(name).map(|value| read(value).ok_or_else(|| invalid(value))).transpose()
    }
}

pub(crate) fn missing(name: &str) -> Problem {
    Problem::ScheduleMissing { name: name.into() }
}

pub(crate) fn shown(value: &Value) -> String {
    cut(&value.to_string())
}

/// Short, and with nothing that a terminal would act on.
fn cut(text: &str) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { '�' } else { letter });
    let mut kept = String::from_iter(letters.by_ref().take(MOST_LETTERS_SHOWN));
    kept.extend(letters.next().map(|_| '…'));
    kept
}
