//! Many turns of every kind in one engine, which must end up holding no more than it did.

use anybot_client::Client;

use crate::*;

const SAMPLES: usize = 40;
/// Pooled connections and idle threads come and go.
const SPARE_COUNT: usize = 4;
/// Over fewer turns the caches are still filling, so memory is reported but not judged.
const TURNS_TO_JUDGE_MEMORY: usize = 1000;
/// SQLite's page cache, and as much again for the allocator.
const SPARE_KIB: f64 = 4096.0;

/// Of the engine together with its sandboxes.
#[derive(Debug)]
struct Sample {
    turns: usize,
    processes: usize,
    threads: usize,
    descriptors: usize,
    /// Without the program's code, which the kernel drops and reads again as it likes.
    kib: usize,
    engine_kib: usize,
}

impl Sample {
    fn take(app: &App, turns: usize) -> Self {
        let all = processes::all(app.install.root());
        let sum = |count: fn(u32) -> usize| all.iter().map(|(id, _)| count(*id)).sum();
        Self {
            turns,
            processes: all.len(),
            threads: sum(|id| processes::status(id, "Threads")),
            descriptors: sum(processes::descriptors),
            kib: sum(|id| processes::status(id, "RssAnon")),
            engine_kib: processes::status(app.client.hello.pid, "RssAnon"),
        }
    }
}

/// The median of the slopes between all pairs, which a passing process does not tilt.
fn kib_a_turn(samples: &[Sample]) -> f64 {
    let from_each = samples.iter().flat_map(|from| {
        let later = samples.iter().filter(|to| to.turns > from.turns);
        later.map(|to| (to.kib as f64 - from.kib as f64) / (to.turns - from.turns) as f64)
    });
    let mut slopes: Vec<_> = from_each.collect();
    slopes.sort_by(f64::total_cmp);
    slopes[slopes.len() / 2]
}

/// The least in the last quarter may hardly pass the most in the second.
fn check_count(name: &str, samples: &[Sample], count: fn(&Sample) -> usize) {
    let quarter = samples.len() / 4;
    let early = samples[quarter..2 * quarter].iter().map(count).max().unwrap();
    let late = samples[3 * quarter..].iter().map(count).min().unwrap();
    report(format!("soak {name}: at most {early} after warming up, at least {late} at the end"));
    assert!(late <= early + SPARE_COUNT, "{name} grow: {samples:#?}");
}

#[tokio::test]
async fn memory_descriptors_threads_and_processes_stay_flat() {
    let (turns, mut rng) = (setting("FAULTS_TURNS", 60), seeded());
    let mut team = Team::start(install(), &mut rng).await;
    // Whatever starts on first use has then started.
    for bot in 0..3 {
        team.work(bot, Job::Command).await;
        team.work(bot, Job::Request).await;
    }
    let mut samples = Vec::new();
    for turn in 0..turns {
        team.work(turn % 3, pick(&mut rng, &Job::FINITE)).await;
        // Fewer than the history of runs keeps.
        if turn % (turns / 400).max(20) == 0 {
            team.finish_a_run().await;
        }
        if turn % 5 == 0 {
            let mut visitor = Client::connect(&team.app.install.address().unwrap()).await.unwrap();
            visitor.call(Subscribe { bot: None }).await.unwrap();
        }
        if turn % (turns / SAMPLES).max(3) == 0 {
            samples.push(Sample::take(&team.app, turn));
        }
    }
    team.finish().await;
    team.record.check_nothing_failed();
    let (all_turns, commands) = (team.record.turns.len(), team.record.ran.len());
    report(format!("soak: {turns} messages, {all_turns} turns, {commands} commands"));

    // The engine, and bubblewrap with a supervisor for each bot.
    assert!(samples.iter().all(|sample| sample.processes >= 7), "{samples:#?}");
    let warm = &samples[samples.len() / 4..];
    let (first, last, slope) = (&warm[0], &warm[warm.len() - 1], kib_a_turn(warm));
    report(format!(
        "soak memory: {} KiB after warming up and {} at the end (the engine alone: {} and {}), \
        {:.0} bytes a turn",
        first.kib,
        last.kib,
        first.engine_kib,
        last.engine_kib,
        slope * 1024.0
    ));
    check_count("processes", &samples, |sample| sample.processes);
    check_count("threads", &samples, |sample| sample.threads);
    check_count("descriptors", &samples, |sample| sample.descriptors);
    let growth = slope * (last.turns - first.turns) as f64;
    assert!(turns < TURNS_TO_JUDGE_MEMORY || growth < SPARE_KIB, "memory grows: {samples:#?}");
}
