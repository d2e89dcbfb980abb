//! The scripts under other shells and tools, carried by a plain local process. SSH itself is tested
//! through the engine.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;

use tempfile::TempDir;

use super::session::Session;
use super::*;
use crate::{Exit, Fault, MAX_FILE_BYTES, MAX_SEARCH_LINES, SearchEnd};

const TOOLS: [&str; 20] = [
    "awk", "cat", "chgrp", "chmod", "chown", "env", "find", "grep", "head", "ls", "mkdir", "mv",
    "readlink", "rm", "sh", "sleep", "sort", "stat", "tee", "wc",
];

struct Local {
    home: PathBuf,
    tools: PathBuf,
}

impl Carrier for Local {
    fn shell(
        &self,
        program: &'static str,
    ) -> BoxFuture<'_, Result<tokio::process::Command, Problem>> {
        let mut shell = tokio::process::Command::new(self.tools.join("sh"));
        shell.args(["-c", program]).env_clear().env("HOME", &self.home).env("PATH", &self.tools);
        Box::pin(async { Ok(shell) })
    }

    fn diagnose(&self, detail: String) -> Problem {
        Problem::SshFailed { detail }
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {})
    }
}

/// A computer whose only programs are those that `choose` names for the usual ones.
fn computer(more: &[&str], choose: impl Fn(&str) -> &str) -> (Remote, PathBuf, TempDir) {
    let root = tempfile::tempdir().unwrap();
    let [home, tools] =
        ["home", "tools"].map(|name| root.path().canonicalize().unwrap().join(name));
    for folder in [&home, &tools] {
        fs::create_dir(folder).unwrap();
    }
    for tool in TOOLS.iter().chain(more) {
        symlink(which::which(choose(tool)).unwrap(), tools.join(tool)).unwrap();
    }
    (Remote::new(Local { home: home.clone(), tools }), home, root)
}

fn search(pattern: Option<&str>) -> Search {
    Search { pattern: pattern.map(Into::into), path: ".".into(), glob: None, wanted_lines: 9 }
}

async fn everything_works(remote: &Remote, home: &std::path::Path) {
    let name = "-a 'b'\n龜:/c\n";
    remote.write(name.into(), "old".into()).await.unwrap();
    fs::set_permissions(home.join(name), fs::Permissions::from_mode(0o751)).unwrap();
    symlink(name, home.join("link")).unwrap();
    remote.write("link".into(), "one\n龜 42\n".into()).await.unwrap();
    assert_eq!(remote.read(name.into()).await.unwrap(), "one\n龜 42\n");
    assert_eq!(home.join(name).metadata().unwrap().permissions().mode() & 0o7777, 0o751);
    assert_eq!(remote.places(&["link".into()]).await.unwrap().resolved["link"], home.join(name));
    assert_eq!(remote.read("none".into()).await, Err(Fault::NotFound.into()));
    assert_eq!(remote.read("link/x".into()).await, Err(Fault::NotFolder.into()));
    assert_eq!(remote.write("link/x/y".into(), "".into()).await, Err(Fault::NotFolder.into()));

    fs::write(home.join("plain"), "龜 7\n龜 x\n").unwrap();
    fs::write(home.join("plainer"), "").unwrap();
    let found = remote.search(search(Some(r"龜\s\d+$"))).await.unwrap();
    assert_eq!(found.lines, "-a 'b'\\n龜:/c\\n:2:龜 42\nplain:1:龜 7\n");

    let script = "trap '' TERM; kill 0; echo \"$WORD\" >&2; env -i sleep 600 & exit 3".into();
    let variables = vec![("WORD".into(), "a 'b'".into())];
    let (tree, mut events) = remote.start(Command { script, cwd: None, variables });
    let mut output = Vec::new();
    let exit = loop {
        match events.recv().await.unwrap() {
            Event::Started => {}
            Event::Output(bytes) => output.extend(bytes),
            other => break other,
        }
    };
    assert_eq!(output, b"a 'b'\n");
    assert_eq!(exit, Event::Exited(Exit { status: 3, left_children: true }));
    let usage = tree.usage().await.unwrap();
    assert!(usage.processes == 1 && usage.resident_bytes > 0, "{usage:?}");
    tree.stop().await;
    assert!(matches!(events.recv().await, Some(Event::Gone { .. })));
}

#[tokio::test]
async fn everything_works_with_busybox_alone() {
    let (remote, home, _root) = computer(&["setsid"], |_| "busybox");
    everything_works(&remote, &home).await;
}

/// As on a Mac.
#[tokio::test]
async fn everything_works_where_sh_is_bash_and_there_is_no_setsid() {
    let (remote, home, _root) =
        computer(&["bash"], |tool| if tool == "sh" { "bash" } else { tool });
    everything_works(&remote, &home).await;
}

#[tokio::test]
async fn a_write_that_is_cut_short_leaves_the_old_file_and_no_draft() {
    let (remote, home, _root) = computer(&[], |tool| tool);
    fs::write(home.join("file"), "old").unwrap();
    let mut session = Session::open(&remote.line, script::WRITE, &["file", "10"]).await.unwrap();
    session.send(b"half").await;
    session.end_input();
    assert!(matches!(session.answer(0).await, Err(Error::Fault(Fault::Other(_)))));
    assert_eq!(session.next().await, Err(Error::Disconnected));
    assert_eq!(fs::read_to_string(home.join("file")).unwrap(), "old");
    assert_eq!(fs::read_dir(&home).unwrap().count(), 1);
}

#[tokio::test]
async fn reading_and_searching_stop_at_their_limits() {
    let (remote, home, _root) = computer(&[], |tool| tool);
    let content = Bytes::from(b"hit\n".repeat(MAX_FILE_BYTES / 4));
    remote.write("full".into(), content.clone()).await.unwrap();
    assert!(remote.read("full".into()).await.unwrap() == content);
    fs::write(home.join("over"), vec![0; MAX_FILE_BYTES + 1]).unwrap();
    assert_eq!(remote.read("over".into()).await, Err(Fault::TooLarge.into()));

    let found = remote.search(search(Some("hit"))).await.unwrap();
    let counts = (found.lines.lines().count(), found.total, found.end);
    assert_eq!(counts, (9, MAX_SEARCH_LINES, SearchEnd::LineLimit));
}

#[tokio::test]
async fn a_command_that_cannot_start_is_an_error_and_its_status_is_not_taken_for_a_process() {
    // With no real `awk`, the script can find no process to end, whatever it takes for the leader.
    let (remote, _, _root) = computer(&["setsid"], |tool| match tool {
        "setsid" | "awk" => "false",
        _ => tool,
    });
    let command = Command { script: "true".into(), cwd: None, variables: Vec::new() };
    let (_tree, mut events) = remote.start(command);
    assert!(matches!(events.recv().await, Some(Event::Started)));
    let fault = Fault::Other("The command could not be started".into());
    assert!(matches!(events.recv().await, Some(Event::Failed(error)) if error == fault.into()));
}
