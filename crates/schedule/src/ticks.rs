//! Minutely and hourly schedules. They count time that has passed, whatever the wall clock does.

use jiff::Timestamp;

/// Ticks are numbered from 1, and fall on whole seconds so that storing one never rounds it.
#[derive(Debug, Clone)]
pub(crate) struct Ticks {
    start: i64,
    step: i64,
    total: i64,
}

impl Ticks {
    /// One every `step` seconds after `start`, and none from `end` on.
    pub fn new(start: Timestamp, step: i64, end: Option<Timestamp>) -> Self {
        let start = seconds(start);
        let total = end.map_or(i64::MAX, |end| ((seconds(end) - 1 - start) / step).max(0));
        Self { start, step, total }
    }

    /// How many ticks fall at or before `moment`.
    pub fn count_through(&self, moment: Timestamp) -> i64 {
        ((seconds(moment) - self.start) / self.step).clamp(0, self.total)
    }

    pub fn at(&self, number: i64) -> Option<Timestamp> {
        let moment = Timestamp::from_second(self.start + number * self.step).ok();
        moment.filter(|_| number <= self.total)
    }
}

fn seconds(moment: Timestamp) -> i64 {
    moment.as_second() - i64::from(moment.subsec_nanosecond() < 0)
}
