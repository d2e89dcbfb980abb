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

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn a_program_in_a_sandbox_is_no_browser_whatever_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().canonicalize().unwrap().join("chromium");
        // Not copied from here, where another test's thread might inherit it open for writing.
        assert!(Command::new("cp").arg("/bin/cat").arg(&program).status().unwrap().success());
        let sandbox = ["unshare", "--map-root-user", "--pid", "--fork"];
        for (wrapper, is_listed) in [(&["env"][..], true), (&sandbox, false)] {
            let mut command = Command::new(wrapper[0]);
            command.args(&wrapper[1..]).arg(&program).stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut child = command.spawn().unwrap();
            child.stdin.as_mut().unwrap().write_all(b"?").unwrap();
            child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
            assert_eq!(browsers().iter().any(|it| it.program == program), is_listed);
            child.wait().unwrap();
        }
    }
}
