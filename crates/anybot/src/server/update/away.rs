//! When AnyBot switches to a newer build by itself.

use std::time::{Duration, Instant};

use anybot_platform::session::Screen;

const FIRST_CHECK: Duration = Duration::from_secs(30);
const BETWEEN_CHECKS: Duration = Duration::from_secs(3600);
const MOST_EXTRA_SECONDS: u32 = 300;
const NO_INPUT_FOR: Duration = Duration::from_secs(600);

#[derive(Debug, Clone, Copy)]
pub struct Facts {
    pub is_wanted: bool,
    pub screen: Screen,
    pub has_work: bool,
}

/// Where the system does not tell of input, the person is never taken to be away.
pub fn may_switch(Facts { is_wanted, screen, has_work }: Facts) -> bool {
    is_wanted && screen.locked && screen.idle.is_some_and(|idle| idle >= NO_INPUT_FOR) && !has_work
}

pub struct Checks {
    next: Instant,
}

impl Checks {
    pub fn new(started: Instant) -> Self {
        Self { next: started + FIRST_CHECK }
    }

    /// True once for each check. However late it is, the next is an hour off.
    pub fn take_due(&mut self, now: Instant, random: impl FnOnce() -> u32) -> bool {
        let is_due = now >= self.next;
        if is_due {
            let extra = Duration::from_secs((random() % (MOST_EXTRA_SECONDS + 1)).into());
            self.next = now + BETWEEN_CHECKS + extra;
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_switches_only_when_every_condition_holds() {
        let mut switched = Vec::new();
        for idle in [None, Some(0), Some(599_999), Some(600_000), Some(86_400_000)] {
            for bits in 0..8 {
                let [is_wanted, locked, has_work] = [1, 2, 4].map(|bit| bits & bit != 0);
                let screen = Screen { locked, idle: idle.map(Duration::from_millis) };
                if may_switch(Facts { is_wanted, screen, has_work }) {
                    switched.push((is_wanted, locked, has_work, idle));
                }
            }
        }
        let expected = [600_000, 86_400_000].map(|idle| (true, true, false, Some(idle)));
        assert_eq!(switched, expected);
    }

    #[test]
    fn it_checks_after_thirty_seconds_and_then_every_hour_and_up_to_five_minutes() {
        let start = Instant::now();
        let mut checks = Checks::new(start);
        let mut draws = [0, 300, 301, u32::MAX].into_iter().cycle();
        let mut is_due = |second: &u64| {
            checks.take_due(start + Duration::from_secs(*second), || draws.next().unwrap())
        };
        let checked = Vec::from_iter((0..12_000).chain(90_000..93_000).filter(&mut is_due));
        assert_eq!(checked, [30, 3630, 7530, 11_130, 90_000]);
    }
}
