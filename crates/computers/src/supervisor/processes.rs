//! The processes that the supervisor can see. In a Linux sandbox those are its own.

use std::time::Duration;

use rustix::process::Pid;

pub use self::system::{cpu_of_reaped, list};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Process {
    pub pid: Pid,
    pub parent: Option<Pid>,
    pub session: Option<Pid>,
    /// In any unit that orders processes by age.
    pub started: u64,
    pub zombie: bool,
    pub cpu: Duration,
    /// Used by the children that it has waited for.
    pub reaped_cpu: Duration,
    pub resident_bytes: u64,
}

#[cfg(target_os = "linux")]
mod system {
    use rustix::param::{clock_ticks_per_second, page_size};

    use super::*;

    pub fn list() -> Vec<Process> {
        let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        entries
            .filter_map(|entry| read(Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?))
            .collect()
    }

    pub fn cpu_of_reaped(parent: Pid) -> Duration {
        read(parent).map(|parent| parent.reaped_cpu).unwrap_or_default()
    }

    fn read(pid: Pid) -> Option<Process> {
        let stat = std::fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).ok()?;
        parse(pid, &String::from_utf8_lossy(&stat))
    }

    fn parse(pid: Pid, stat: &str) -> Option<Process> {
        // The name before the last bracket is the process's own choice, and may hold anything.
        let fields: Vec<_> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        // Numbered as in proc_pid_stat(5).
        let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
        let id = |field| Pid::from_raw(number(field)?.try_into().ok()?);
        let time = |user, system| {
            let ticks = number(user)? + number(system)?;
            Some(Duration::from_millis(ticks * 1000 / clock_ticks_per_second()))
        };
        Some(Process {
            pid,
            parent: id(4),
            session: id(6),
            started: number(22)?,
            zombie: *fields.first()? == "Z",
            cpu: time(14, 15)?,
            reaped_cpu: time(16, 17)?,
            resident_bytes: number(24)? * page_size() as u64,
        })
    }

    #[test]
    fn a_name_cannot_pose_as_another_parent() {
        let stat = "9 (x) S 1 1 1) R 7 9 5 0 -1 0 0 0 0 0 100 50 20 30 20 0 1 0 4242 0 3 0";
        let pid = Pid::from_raw(9).unwrap();
        let expected = Process {
            pid,
            parent: Pid::from_raw(7),
            session: Pid::from_raw(5),
            started: 4242,
            zombie: false,
            cpu: Duration::from_millis(1500),
            reaped_cpu: Duration::from_millis(500),
            resident_bytes: 3 * page_size() as u64,
        };
        assert_eq!(parse(pid, stat), Some(expected));
    }
}

#[cfg(target_os = "macos")]
mod system {
    use sysinfo::{ProcessRefreshKind, ProcessStatus, RefreshKind, System};

    use super::*;

    pub fn list() -> Vec<Process> {
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
        let Ok(system) = System::new_with_specifics(RefreshKind::nothing().with_processes(wanted))
        else {
            return Vec::new();
        };
        let id = |pid: sysinfo::Pid| Pid::from_raw(pid.as_u32().try_into().ok()?);
        let describe = |process: &sysinfo::Process| {
            Some(Process {
                pid: id(process.pid())?,
                parent: process.parent().and_then(id),
                session: process.session_id().and_then(id),
                started: process.start_time(),
                zombie: process.status() == ProcessStatus::Zombie,
                cpu: Duration::from_millis(process.accumulated_cpu_time()),
                reaped_cpu: Duration::ZERO,
                resident_bytes: process.memory(),
            })
        };
        system.processes().values().filter_map(describe).collect()
    }

    /// The process table of macOS does not hold this.
    pub fn cpu_of_reaped(_parent: Pid) -> Duration {
        Duration::ZERO
    }
}
