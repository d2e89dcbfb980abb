//! Looks at the processes of a test's own browser.

use std::fs;
use std::path::Path;

use rustix::process::{Pid, Signal, kill_process};

/// Every live process that names the profile.
pub fn of(profile: &Path) -> Vec<i32> {
    let all = fs::read_dir("/proc").unwrap().flatten();
    let ids = all.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    ids.filter(|id| read(*id, "cmdline").contains(profile.to_str().unwrap())).collect()
}

pub fn main(profile: &Path) -> i32 {
    let lock = fs::read_link(profile.join("SingletonLock")).unwrap();
    lock.to_str().unwrap().rsplit('-').next().unwrap().parse().unwrap()
}

pub fn read(id: i32, file: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{id}/{file}")).unwrap_or_default()).into()
}

pub fn signal(id: i32, signal: Signal) {
    let _ = kill_process(Pid::from_raw(id).unwrap(), signal);
}

/// The browser's listening TCP sockets, and all of its UDP ones.
pub fn open_ports(profile: &Path) -> Vec<String> {
    let files = of(profile).into_iter().flat_map(|id| fs::read_dir(format!("/proc/{id}/fd")));
    let held: Vec<_> = files.flatten().flatten().flat_map(|it| fs::read_link(it.path())).collect();
    let mut open = Vec::new();
    for table in ["tcp", "tcp6", "udp", "udp6"] {
        for row in fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default().lines() {
            let cells: Vec<_> = row.split_whitespace().collect();
            let is_open = table.starts_with("udp") || cells[3] == "0A";
            if is_open && held.contains(&format!("socket:[{}]", cells[9]).into()) {
                open.push(format!("{table} {}", cells[1]));
            }
        }
    }
    open
}
