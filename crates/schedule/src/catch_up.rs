//! What has come due since a routine was last looked at.

use jiff::Timestamp;

use crate::recurrence::{Recurrence, Rule};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Due {
    /// The occurrence to run.
    pub latest: Timestamp,
    /// All that came before it.
    pub missed: Option<Missed>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Missed {
    pub first: Timestamp,
    pub last: Timestamp,
    pub count: u64,
}

impl Recurrence {
    /// Covers exactly the occurrences after `accounted_until`, up to and including `now`. So that
    /// none runs twice, the caller must keep `accounted_until` where it is if the clock goes back.
    pub fn catch_up(&self, accounted_until: Timestamp, now: Timestamp) -> Option<Due> {
        let Rule::Ticks(ticks) = &self.rule else {
            // There is at most one a day, so even decades are a short walk.
            let mut due = self.occurrences_after(accounted_until).take_while(|at| *at <= now);
            let first = due.next()?;
            return Some(due.fold(Due { latest: first, missed: None }, |so_far, latest| {
                let count = so_far.missed.map_or(0, |missed| missed.count) + 1;
                Due { latest, missed: Some(Missed { first, last: so_far.latest, count }) }
            }));
        };
        let (first, latest) = (ticks.count_through(accounted_until) + 1, ticks.count_through(now));
        let missed = match u64::try_from(latest - first).ok()? {
            0 => None,
            count => Some(Missed { first: ticks.at(first)?, last: ticks.at(latest - 1)?, count }),
        };
        Some(Due { latest: ticks.at(latest)?, missed })
    }
}
