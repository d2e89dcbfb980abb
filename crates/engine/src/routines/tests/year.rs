use std::collections::HashSet;

use jiff::SignedDuration;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;

const ROUTINES: usize = 200;
const MINUTE: i64 = 60;
const HOUR: i64 = 3_600;
const DAY: i64 = 86_400;

fn any_schedule(random: &mut TestRng) -> Value {
    let time = ["00:00", "02:15", "02:30", "09:00", "23:59"][random.random_range(0..5)];
    let (day, month) = (random.random_range(1..=28), random.random_range(2..=12));
    let mut schedule = match random.random_range(0..20) {
        0 => return json!({"frequency": "minutely", "interval": random.random_range(15..=90)}),
        1 => return json!({"frequency": "hourly", "interval": random.random_range(1..=30)}),
        2..=4 => json!({"frequency": "daily", "interval": random.random_range(1..=3)}),
        5 => json!({"frequency": "weekly", "daysOfWeek": ["MO", "TU", "WE", "TH", "FR"]}),
        6..=9 => json!({"frequency": "weekly", "daysOfWeek": ["SU"], "interval": 1 + day % 3}),
        10..=13 => json!({"frequency": "monthly", "monthDay": day + 3}),
        14..=15 => json!({"frequency": "monthly", "weekdayOfMonth": {"week": -1, "day": "FR"}}),
        16..=17 => json!({"frequency": "yearly", "month": month, "monthDay": day}),
        _ => json!({"frequency": "once", "date": format!("2027-{month:02}-{day:02}")}),
    };
    schedule["time"] = time.into();
    let zones = ["Australia/Lord_Howe", "America/Santiago", "Asia/Taipei"];
    if let Some(zone) = zones.get(random.random_range(0..6)) {
        schedule["timezone"] = (*zone).into();
    }
    schedule
}

struct Year {
    world: World,
    random: TestRng,
    ran: HashSet<(RoutineId, Timestamp)>,
}

impl Year {
    /// A bot is sometimes too busy, and the run goes on waiting.
    fn work(&mut self, round: Round) {
        for (routine, _) in
            round.outcomes.into_iter().filter(|(_, it)| it.as_ref().unwrap().changed)
        {
            if self.random.random_ratio(4, 5)
                && let Some(due) = self.world.work(routine)
            {
                assert!(self.ran.insert((routine, due)), "{routine} ran {due} twice");
            }
        }
    }

    /// Lets the timer go off a few times, and returns how long that took.
    fn stay_awake(&mut self) -> SignedDuration {
        let began = self.world.now.wall;
        for _ in 0..3 {
            let round = self.world.round();
            assert!(round.wait.unwrap() <= Duration::from_secs(30));
            self.work(round);
            let next = self.world.store.read(|tables| tables.routine_horizon()).unwrap().0.unwrap();
            let wait = moment(next).duration_since(self.world.now.wall);
            assert!(wait.is_positive());
            let wait = wait.min(SignedDuration::from_hours(2));
            self.world.now.wall += wait;
            self.world.now.steady += wait.unsigned_abs();
        }
        self.world.now.wall.duration_since(began)
    }
}

#[test]
fn a_year_of_sleeps_restarts_and_clock_jumps_accounts_for_every_occurrence_once() {
    let (start, end) = (at("2027-01-01T00:00:00Z"), at("2028-01-01T00:00:00Z"));
    let world = World::new(&start.to_string(), "America/New_York");
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[6; 32]);
    let add = |number: usize| world.add(&number.to_string(), any_schedule(&mut random));
    let routines: Vec<_> = (0..ROUTINES).map(add).collect();
    let schedules: Vec<_> = (routines.iter())
        .map(|routine| Timetable::of(&world.record(*routine), &world.now.zone).unwrap().recurrence)
        .collect();

    let mut year = Year { world, random, ran: HashSet::new() };
    let errors = [-20 * DAY, 8 * HOUR, 400 * DAY, -20 * MINUTE, 30 * DAY, -8 * HOUR, 20 * MINUTE];
    let (mut time, mut errors, mut restarts) = (start, errors.into_iter().cycle(), 0);
    let mut jumps = 0;
    while time < end {
        year.world.now.wall = time;
        time += year.stay_awake();
        match year.random.random_range(0..10) {
            0 => (year.world, restarts) = (year.world.restart(), restarts + 1),
            // The clock is wrong for a while, and is then put right.
            1 => {
                let error = SignedDuration::from_secs(errors.next().unwrap());
                year.world.now.wall = start.max(time + error);
                time += year.stay_awake();
                jumps += 1;
            }
            _ => {
                let longest = [HOUR, DAY, 12 * DAY, 20 * DAY][year.random.random_range(0..4)];
                time += SignedDuration::from_secs(year.random.random_range(0..longest));
            }
        }
    }
    assert!(jumps >= 7 && restarts >= 5, "{jumps} jumps, {restarts} restarts");
    year.world.now.wall = time + SignedDuration::from_hours(1);
    year.world.settle();

    let (now, mut missed) = (year.world.now.wall, 0);
    for (&routine, schedule) in routines.iter().zip(&schedules) {
        let mut history = year.world.history(routine);
        history.sort_by_key(|run| run.due_ms);
        assert!(history.iter().filter(|run| run.outcome.is_none()).count() <= 1);
        let mut expected = schedule.occurrences_after(start).take_while(|at| *at <= now);
        for run in &history {
            let (first, last) = (moment(run.due_ms), moment(run.last_due_ms));
            let was_run = run.outcome == Some(RunOutcome::Success);
            assert_eq!(year.ran.remove(&(routine, first)), was_run, "{run:?}");
            if first > now {
                assert!(was_run, "only what ran under a fast clock stays on record: {run:?}");
                continue;
            }
            let span: Vec<_> = expected.by_ref().take(run.count as usize).collect();
            assert_eq!((span[0], span[span.len() - 1]), (first, last), "{run:?}");
            assert_eq!(span.len() as u64, run.count);
            missed += if run.outcome == Some(RunOutcome::Missed) { run.count } else { 0 };
        }
        assert_eq!(expected.next(), None, "{routine} lost an occurrence");
        let next = year.world.record(routine).position.next_ms.map(moment);
        assert_eq!(next, schedule.next_after(now), "{routine} has gone silent");
    }
    assert!(year.ran.is_empty() && missed > 10_000, "{missed} missed");
}
