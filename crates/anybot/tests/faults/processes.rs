//! The processes of one copy of AnyBot, in or out of a sandbox, whoever their parent is by now.

use std::fs;
use std::path::Path;

use crate::*;

/// The command that keeps a test's mount namespace. It is not the engine's.
pub const HOLDER: &str = "cat -";

/// Each with its command line. `root` is the copy's temporary folder.
pub fn all(root: &Path) -> Vec<(u32, String)> {
    let folder = root.file_name().unwrap().to_str().unwrap();
    let processes = fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let read = |name| fs::read_to_string(entry.path().join(name)).unwrap_or_default();
        // A kernel thread and a zombie have no command line.
        let line = Some(read("cmdline")).filter(|line| !line.is_empty())?;
        let cwd = fs::read_link(entry.path().join("cwd")).unwrap_or_default();
        let is_ours = line.contains(folder)
            || cwd.iter().any(|part| part == folder)
            || read("mountinfo").contains(folder);
        is_ours.then(|| (id, line.replace('\0', " ")))
    });
    processes.filter(|(_, line)| line.trim_end() != HOLDER).collect()
}

pub async fn until_none(install: &Install) {
    let gone = async {
        while !all(install.root()).is_empty() {
            tokio::time::sleep(std::time::Duration::from_millis(10)).await;
        }
    };
    let in_time = tokio::time::timeout(PATIENCE, gone).await.is_ok();
    assert!(in_time, "these outlived the engine: {:#?}", all(install.root()));
}

/// A number in `/proc/ID/status`. Zero for a process that has ended.
pub fn status(id: u32, field: &str) -> usize {
    let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
    let value = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
    value.map_or(0, |value| value.split_whitespace().next().unwrap().parse().unwrap())
}

/// Only root can count a supervisor's.
pub fn descriptors(id: u32) -> usize {
    fs::read_dir(format!("/proc/{id}/fd")).map_or(0, Iterator::count)
}
