//! Times and memory.

use std::fs;
use std::time::{Duration, Instant};

use anybot_testkit::scripted::{Reply, ScriptedModel};

pub fn ms(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

pub async fn timed(work: impl Future) -> f64 {
    let started = Instant::now();
    work.await;
    ms(started.elapsed())
}

pub fn percentile(mut samples: Vec<f64>, percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) * percent / 100]
}

pub fn median(samples: Vec<f64>) -> f64 {
    percentile(samples, 50)
}

/// Scripts `steps` calls for `turn`, and returns the time from the end of each reply to the next request.
pub async fn step_gaps(
    model: &ScriptedModel,
    call: &Reply,
    steps: usize,
    turn: impl Future,
) -> Vec<f64> {
    let before = model.requests().len();
    (0..steps).for_each(|_| model.push(call.clone()));
    turn.await;
    let requests = &model.requests()[before..];
    assert_eq!(requests.len(), steps + 1, "the turn did not make every step");
    requests.windows(2).map(|pair| ms(pair[1].arrived - *pair[0].sent.last().unwrap())).collect()
}

fn mebibytes(pid: u32, file: &str, field: &str) -> Option<f64> {
    let text = fs::read_to_string(format!("/proc/{pid}/{file}")).ok()?;
    let kibibytes =
        text.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? / 1024.0)
}

/// Proportional set size of a process and all its descendants, in MiB.
pub fn tree_memory(pid: u32) -> f64 {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let children: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    let below: f64 =
        children.split_whitespace().map(|child| tree_memory(child.parse().unwrap())).sum();
    mebibytes(pid, "smaps_rollup", "Pss:").unwrap_or(0.0) + below
}

/// The most that one process has ever had resident, in MiB.
pub fn peak_memory(pid: u32) -> f64 {
    mebibytes(pid, "status", "VmHWM:").unwrap()
}
