//! The browsers that run as the person.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::process::{Process, family_of};

/// Oldest first. What runs in a sandbox is left out: a bot could name a program of its own after a
/// browser, and opening a link would then start that outside.
pub fn browsers() -> Vec<Process> {
    let ours = standing("/proc/self".as_ref());
    let folders = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut browsers: Vec<_> = folders
        .filter_map(|entry| {
            let (id, folder) = (entry.file_name().to_str()?.parse().ok()?, entry.path());
            let program = fs::read_link(folder.join("exe")).ok()?;
            // So it reads once an update has replaced the file.
            let program = PathBuf::from(program.to_str()?.trim_end_matches(" (deleted)"));
            family_of(&program).filter(|_| ours.is_some() && standing(&folder) == ours)?;
            let command_line =
                String::from_utf8_lossy(&fs::read(folder.join("cmdline")).ok()?).replace('\0', " ");
            let working_folder = fs::read_link(folder.join("cwd")).ok()?;
            Some(Process {
                id,
                program,
                command_line: command_line.trim_end().to_owned(),
                working_folder,
            })
        })
        .collect();
    browsers.sort_by_key(|process| process.id);
    browsers
}

/// Its user, and the namespace of its process id.
fn standing(folder: &Path) -> Option<(u32, PathBuf)> {
    Some((fs::metadata(folder).ok()?.uid(), fs::read_link(folder.join("ns/pid")).ok()?))
}
