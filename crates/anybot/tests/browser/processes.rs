//! The browser processes that one test's engine has started, told by its temporary folder.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};

use crate::*;

/// Each with its command line.
pub fn all(install: &Install) -> Vec<(i32, String)> {
    let mark = format!("--user-data-dir={}/browser/", install.data.display());
    let processes = fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        Some((id, fs::read_to_string(entry.path().join("cmdline")).ok()?))
    });
    processes.filter(|(_, line)| line.contains(&mark)).collect()
}

/// One for each running browser.
pub fn leaders(install: &Install) -> Vec<i32> {
    let all = all(install);
    // A child has its parent's command line until it has started its own program.
    let is_leader = |(id, line): &&(i32, String)| {
        let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
        let is_child = all.iter().any(|(other, _)| status.contains(&format!("PPid:\t{other}\n")));
        !status.is_empty() && !is_child && !line.contains("--type=")
    };
    all.iter().filter(is_leader).map(|(id, _)| *id).collect()
}

pub fn signal(install: &Install, signal: Signal) {
    let [leader] = leaders(install).try_into().unwrap();
    kill_process(Pid::from_raw(leader).unwrap(), signal).unwrap();
}

pub async fn until_none(install: &Install) {
    eventually("the browser's end", async || all(install).is_empty()).await;
}

pub fn listens(process: i32) -> bool {
    const LISTENING: &str = "0A";
    let tables = ["tcp", "tcp6"].map(|name| fs::read_to_string(format!("/proc/net/{name}")));
    let rows = tables.iter().flatten().flat_map(|table| table.lines());
    let rows = rows.map(|row| Vec::from_iter(row.split_whitespace()));
    let sockets: Vec<_> =
        rows.filter(|row| row[3] == LISTENING).map(|row| format!("socket:[{}]", row[9])).collect();
    let descriptors = fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
    let mut opened = descriptors.filter_map(|entry| fs::read_link(entry.path()).ok());
    opened.any(|target| sockets.iter().any(|socket| target.as_os_str() == &**socket))
}
