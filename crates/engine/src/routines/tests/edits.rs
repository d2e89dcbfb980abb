use super::*;
use crate::routines::Author;
use crate::routines::plan::Plan;
use crate::worker::Mandate;

fn daily(time: &str) -> Value {
    json!({"frequency": "daily", "time": time})
}

impl World {
    /// What runs once the clock reads `now`.
    fn run_at(&mut self, now: &str, routine: RoutineId) -> Option<Timestamp> {
        self.now.wall = at(now);
        self.round();
        self.work(routine)
    }

    fn change(&self, routine: RoutineId, edit: Edit) {
        let (record, Reading { wall, zone, .. }) = (self.record(routine), &self.now);
        self.store.write(|tables| editing::change(tables, record, edit, *wall, zone)).unwrap();
    }

    fn pause(&self, routine: RoutineId, paused: bool) {
        let Reading { wall, zone, .. } = &self.now;
        self.store.write(|tables| editing::pause(tables, routine, paused, *wall, zone)).unwrap();
    }

    fn counts(&self, routine: RoutineId) -> Vec<(Option<RunOutcome>, u64)> {
        self.history(routine).iter().map(|run| (run.outcome, run.count)).collect()
    }
}

const RAN: (Option<RunOutcome>, u64) = (Some(RunOutcome::Success), 1);

#[test]
fn the_timer_sleeps_for_good_when_nothing_is_to_come() {
    let mut world = World::new("2027-03-01T08:59:50Z", "UTC");
    assert_eq!(world.round().wait, None);
    let routine =
        world.add("a", json!({"frequency": "once", "date": "2027-03-01", "time": "9:00"}));
    let round = world.round();
    assert_eq!((round.wait, round.outcomes.len()), (Some(Duration::from_secs(10)), 0));
    assert!(world.run_at("2027-03-01T09:00:00Z", routine).is_some());
    assert_eq!(world.round().wait, None);
}

#[test]
fn a_change_of_zone_neither_repeats_a_day_nor_drops_one() {
    let mut world = World::new("2027-03-01T00:00:00Z", "Asia/Taipei");
    let routine = world.add("a", daily("09:00"));
    assert!(world.run_at("2027-03-01T09:00:00+08:00", routine).is_some());
    world.now.zone = TimeZone::get("America/New_York").unwrap();
    assert_eq!(world.run_at("2027-03-01T08:00:00-05:00", routine), None);
    assert_eq!(world.run_at("2027-03-01T09:00:00-05:00", routine), None);
    assert!(world.run_at("2027-03-02T09:00:00-05:00", routine).is_some());

    world.now.zone = TimeZone::get("Asia/Taipei").unwrap();
    let due = world.run_at("2027-03-03T10:00:00+08:00", routine);
    assert_eq!(due, Some(at("2027-03-03T09:00:00+08:00")));

    let mut in_london = daily("09:00");
    in_london["timezone"] = "Europe/London".into();
    world.change(routine, world.edit("a", in_london));
    assert_eq!(world.run_at("2027-03-03T09:00:00Z", routine), None);
    assert!(world.run_at("2027-03-04T09:00:00Z", routine).is_some());
    assert_eq!(world.counts(routine), [RAN; 4]);
}

#[test]
fn a_reminder_survives_a_move_to_where_its_time_has_passed() {
    let mut world = World::new("2027-03-01T21:00:00-05:00", "America/New_York");
    let routine =
        world.add("a", json!({"frequency": "once", "date": "2027-03-01", "time": "21:40"}));
    world.round();
    world.now.zone = TimeZone::get("Asia/Taipei").unwrap();
    assert_eq!(world.run_at("2027-03-01T21:10:00-05:00", routine), None);
    assert!(world.run_at("2027-03-01T21:40:00-05:00", routine).is_some());
    world.now.zone = TimeZone::get("America/Los_Angeles").unwrap();
    assert_eq!(world.run_at("2027-03-05T00:00:00Z", routine), None);
}

#[test]
fn an_edit_replays_nothing_and_keeps_the_rhythm_of_a_schedule_that_it_leaves_alone() {
    let mut world = World::new("2027-03-01T08:00:00Z", "UTC");
    let fortnightly = json!({"frequency": "weekly", "interval": 2, "time": "09:00"});
    let routine = world.add("a", fortnightly.clone());
    assert!(world.run_at("2027-03-01T09:00:00Z", routine).is_some());
    world.now.wall = at("2027-03-10T12:00:00Z");
    world.change(routine, world.edit("renamed", fortnightly));
    assert!(world.run_at("2027-03-15T09:00:00Z", routine).is_some());

    world.now.wall = at("2027-03-20T12:00:00Z");
    world.change(routine, world.edit("renamed", daily("10:00")));
    assert_eq!(world.run_at("2027-03-21T09:59:00Z", routine), None);
    assert!(world.run_at("2027-03-21T10:00:00Z", routine).is_some());
    assert_eq!(world.counts(routine), [RAN; 3]);
}

#[test]
fn a_pause_misses_nothing_and_calls_off_the_run_that_waits() {
    let mut world = World::new("2027-03-01T08:00:00Z", "UTC");
    let routine = world.add("a", daily("09:00"));
    world.now.wall = at("2027-03-01T09:00:05Z");
    world.pause(routine, true);
    assert_eq!(world.run_at("2027-03-09T12:00:00Z", routine), None);
    world.pause(routine, false);
    assert_eq!(world.run_at("2027-03-09T12:00:01Z", routine), None);
    assert!(world.run_at("2027-03-10T09:00:00Z", routine).is_some());
    assert_eq!(world.counts(routine), [(Some(RunOutcome::Cancelled), 1), RAN]);
}

#[test]
fn a_routine_made_under_a_clock_years_ahead_goes_on_once_that_is_put_right() {
    let mut world = World::new("2037-03-01T08:00:00Z", "UTC");
    let routine = world.add("a", daily("09:00"));
    world.now.wall = at("2027-03-01T08:00:00Z");
    world.settle();
    assert!(world.run_at("2027-03-01T09:00:00Z", routine).is_some());
    assert_eq!(world.counts(routine), [RAN]);
}

#[test]
fn a_clock_that_is_briefly_in_1970_changes_nothing() {
    let mut world = World::new("2027-03-01T08:00:00Z", "UTC");
    let routine = world.add("a", daily("09:00"));
    world.run_at("2027-03-01T09:00:00Z", routine);
    let before = world.record(routine);
    assert_eq!(world.run_at("1970-01-01T09:00:00Z", routine), None);
    assert_eq!(world.run_at("2027-03-01T09:05:00Z", routine), None);
    assert_eq!(world.record(routine), before);
}

#[test]
fn a_zone_that_is_gone_fails_each_occurrence() {
    let mut world = World::new("2027-03-01T08:00:00Z", "UTC");
    let routine = world.add("a", daily("09:00"));
    let mut record = world.record(routine);
    record.settings.schedule.as_mut().unwrap().timezone = Some("Atlantis/Poseidonia".into());
    world.store.write(|tables| tables.update_routine(&record)).unwrap();
    assert_eq!(world.run_at("2027-03-03T09:00:00Z", routine), None);
    let (missed, failed) = ((Some(RunOutcome::Missed), 2), (Some(RunOutcome::Error), 1));
    assert_eq!(world.counts(routine), [missed, failed]);
    let problem = world.history(routine).pop().unwrap().problem;
    assert!(matches!(problem, Some(Problem::ScheduleInvalid { name, .. }) if name == "timezone"));
}

#[test]
fn history_is_bounded_and_a_long_wait_takes_one_line_of_it() {
    let mut world = World::new("2027-03-01T08:00:00Z", "UTC");
    let routine = world.add("a", json!({"frequency": "minutely"}));
    for minute in 0..600 {
        world.now.wall += Duration::from_secs(60);
        world.round();
        (minute < 550).then(|| world.work(routine));
    }
    let counts = world.counts(routine);
    assert_eq!(counts[497..], [RAN, (Some(RunOutcome::Missed), 49), (None, 1)]);
}

#[test]
fn every_bot_that_changed_a_routine_limits_it_until_the_person_saves_it() {
    let mut world = World::new("2027-03-01T08:00:00Z", "UTC");
    let routine = world.add("a", daily("09:00"));
    world.now.wall = at("2027-03-01T09:00:00Z");
    let edit = |prompt: &str, holders: &[i64]| {
        let mut edit = world.edit("a", daily("09:00"));
        edit.settings.prompt = prompt.into();
        edit.by = holders.first().map(|first| {
            Author(Mandate {
                holders: holders.iter().copied().map(BotId).collect(),
                request: format!("said to {first}"),
                private: *first == 7,
                ..Mandate::of(Origin::Person)
            })
        });
        world.change(routine, edit);
        let plan = world.store.read(|tables| Plan::read(tables, routine)).unwrap().unwrap();
        let Mandate { holders, request, private, .. } = plan.mandate();
        (Vec::from_iter(holders.iter().map(|bot| bot.0)), request, private)
    };
    assert_eq!(edit("Do it", &[8]), (vec![8], "Do it".into(), false));
    assert_eq!(edit("A bot's", &[7, 1]), (vec![7, 8], "said to 7".into(), true));
    assert_eq!(edit("Its own bot's", &[1]), (vec![7, 8], "said to 1".into(), true));
    assert_eq!(edit("Its own bot's", &[]), (vec![], "said to 1".into(), true));
    assert_eq!(edit("Mine", &[]), (vec![], "Mine".into(), false));
}

#[test]
fn a_watch_whose_author_had_read_private_files_looks_under_the_same_rules() {
    let mut world = World::new("2027-03-01T08:00:00Z", "UTC");
    let routine = world.add("a", daily("09:00"));
    let mut edit = world.edit("a", daily("09:00"));
    edit.settings.trigger = Some(Trigger::Watch { command: "date".into() });
    edit.by = Some(Author(Mandate { private: true, ..Mandate::of(Origin::Person) }));
    let is_private = |world: &World| world.store.read(|it| it.bounds(world.bot)).unwrap().private;
    assert!(!is_private(&world));
    world.change(routine, edit);
    assert!(is_private(&world));

    // As a new topic does.
    world.store.write(|tables| tables.save_bounds(world.bot, &Default::default())).unwrap();
    assert_eq!(world.run_at("2027-03-05T09:00:00Z", routine), None);
    assert!(is_private(&world) && world.history(routine).is_empty());
}
