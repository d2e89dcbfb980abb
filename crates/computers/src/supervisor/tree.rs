//! Which processes belong to a command, and how they are ended.

use std::collections::{HashMap, HashSet};

use rustix::process::{Pid, Signal, kill_process};

use super::processes::{self, Process};
use crate::Usage;

/// A tree that still grows after this many looks is killed as far as it is known.
const MAX_FREEZE_ROUNDS: usize = 16;

/// The reaper's descendants, oldest first. Its session counts too, which finds orphans on a
/// system where it cannot adopt them; a session can be joined only by birth.
pub fn members(all: &[Process], reaper: Pid) -> Vec<Process> {
    with_descendants(all, |process| {
        process.pid != reaper && (process.parent == Some(reaper) || process.session == Some(reaper))
    })
}

/// The supervisor's children that are not reapers, and their descendants, oldest first.
pub fn strays(all: &[Process], supervisor: Pid, reapers: &[Pid]) -> Vec<Process> {
    with_descendants(all, |process| {
        process.parent == Some(supervisor) && !reapers.contains(&process.pid)
    })
}

pub fn usage(all: &[Process], reaper: Pid) -> Usage {
    let reaped = all.iter().find(|process| process.pid == reaper).map(|reaper| reaper.reaped_cpu);
    let mut usage = Usage { cpu: reaped.unwrap_or_default(), ..Usage::default() };
    for member in members(all, reaper) {
        usage.processes += usize::from(!member.zombie);
        usage.cpu += member.cpu + member.reaped_cpu;
        usage.resident_bytes += member.resident_bytes;
    }
    usage
}

/// Kills the processes that `select` picks, newest first, and returns them. All are frozen
/// beforehand, or a script would take the death of its child as the cue to go on.
pub fn kill(select: impl Fn(&[Process]) -> Vec<Process>) -> Vec<Pid> {
    kill_with(
        || select(&processes::list()),
        // A process that has just ended needs no signal.
        |pid, signal| _ = kill_process(pid, signal),
    )
}

fn kill_with(
    mut look: impl FnMut() -> Vec<Process>,
    mut send: impl FnMut(Pid, Signal),
) -> Vec<Pid> {
    let mut seen = HashSet::new();
    let mut frozen = Vec::new();
    for _ in 0..MAX_FREEZE_ROUNDS {
        let known = frozen.len();
        for process in look().into_iter().filter(|process| seen.insert(process.pid)) {
            send(process.pid, Signal::STOP);
            frozen.push(process.pid);
        }
        if frozen.len() == known {
            break;
        }
    }
    frozen.iter().rev().for_each(|pid| send(*pid, Signal::KILL));
    frozen
}

fn with_descendants(all: &[Process], is_root: impl Fn(&Process) -> bool) -> Vec<Process> {
    let mut children: HashMap<_, Vec<_>> = HashMap::new();
    let mut found = Vec::new();
    for process in all {
        match is_root(process) {
            true => found.push(*process),
            false => children.entry(process.parent).or_default().push(*process),
        }
    }
    let mut next = 0;
    while let Some(pid) = found.get(next).map(|process| process.pid) {
        found.extend(children.remove(&Some(pid)).unwrap_or_default());
        next += 1;
    }
    found.sort_by_key(|process| (process.started, process.pid.as_raw_pid()));
    found
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;

    use super::*;

    fn pid(number: i32) -> Pid {
        Pid::from_raw(number).unwrap()
    }

    fn process(number: i32, parent: i32) -> Process {
        Process {
            pid: pid(number),
            parent: Pid::from_raw(parent),
            session: None,
            started: number as u64,
            zombie: false,
            cpu: Duration::from_secs(1),
            reaped_cpu: Duration::from_secs(10),
            resident_bytes: 100,
        }
    }

    fn numbers(processes: Vec<Process>) -> Vec<i32> {
        processes.iter().map(|process| process.pid.as_raw_pid()).collect()
    }

    #[test]
    fn everything_is_frozen_before_anything_is_killed_newest_first() {
        let mut looks = [2, 3, 3].into_iter().map(|n| (1..=n).map(|n| process(n, 0)).collect());
        let mut sent = Vec::new();
        kill_with(|| looks.next().unwrap(), |pid, signal| sent.push((pid.as_raw_pid(), signal)));
        let (stop, kill) = (Signal::STOP, Signal::KILL);
        assert_eq!(sent, [(1, stop), (2, stop), (3, stop), (3, kill), (2, kill), (1, kill)]);
    }

    #[test]
    fn an_orphan_is_found_by_its_session() {
        let in_session =
            |number, parent| Process { session: Some(pid(2)), ..process(number, parent) };
        let all = [process(1, 0), in_session(2, 1), in_session(3, 1), process(4, 3), process(5, 1)];
        assert_eq!(numbers(members(&all, pid(2))), [3, 4]);
    }

    #[test]
    fn other_commands_are_not_strays() {
        let all = [process(1, 0), process(2, 1), process(3, 2), process(4, 1), process(5, 4)];
        assert_eq!(numbers(strays(&all, pid(1), &[pid(2)])), [4, 5]);
    }

    #[test]
    fn usage_counts_ended_children_but_not_the_reaper() {
        let all = [process(2, 1), process(3, 2), process(4, 3), process(5, 1)];
        let expected = Usage { processes: 2, cpu: Duration::from_secs(32), resident_bytes: 200 };
        assert_eq!(usage(&all, pid(2)), expected);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn members_are_exactly_the_descendants(
            parents in prop::collection::vec(any::<prop::sample::Index>(), 1..40),
            reaper: prop::sample::Index,
        ) {
            let parent = |number: i32| parents[number as usize - 1].index(number as usize) as i32;
            let count = parents.len() as i32;
            let all: Vec<_> = (1..=count).rev().map(|n| process(n, parent(n))).collect();
            let reaper = reaper.index(parents.len()) as i32 + 1;

            let ancestors = |n| std::iter::successors(Some(parent(n)), |n| (*n > 0).then(|| parent(*n)));
            let expected: Vec<_> = (1..=count).filter(|n| ancestors(*n).any(|n| n == reaper)).collect();
            prop_assert_eq!(numbers(members(&all, pid(reaper))), expected);
        }
    }
}
