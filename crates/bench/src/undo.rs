//! Undo's record of a folder, beside Git's look at the same one.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anybot_protocol::BotId;
use anybot_testkit::put;
use anybot_undo::{Control, Key, Place, Record, Spot, Vault};

use crate::Figure;
use crate::measure::{median, ms};

const FILES: usize = 10_000;
const ROUNDS: i64 = 31;

/// As on `host`, so the time includes waiting for the disk.
pub fn unchanged_folder(scratch: &Path) -> Figure {
    let temporary = tempfile::tempdir_in(scratch).unwrap();
    let top = temporary.path().canonicalize().unwrap();
    let folder = top.join("project");
    for number in 0..FILES {
        let path = format!("part-{}/module-{}/file-{number}.txt", number % 20, number % 500);
        put(folder.join(path), format!("file {number}\n"));
    }
    // Git's own files stay outside, so that both look at the same 10,000.
    let git = |arguments: &[&str]| {
        let mut git = Command::new("git");
        git.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        git.env("GIT_DIR", top.join("git")).env("GIT_WORK_TREE", &folder).current_dir(&folder);
        git.args(["-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "gc.auto=0"]);
        assert!(git.args(arguments).output().unwrap().status.success());
    };
    git(&["init"]);
    git(&["add", "."]);
    git(&["commit", "-m", "All"]);

    let vault = Vault::new(top.join("undo"), Vec::new());
    let (shelf, spot) = (vault.shelf(BotId(1), &top), Spot::new(Place::Host, &folder).unwrap());
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for turn in 0..ROUNDS {
        let started = Instant::now();
        shelf.watch(&mut Record::new(Key::Turn(turn), turn), &spot, &Control::NONE).unwrap();
        ours.push(ms(started.elapsed()));
        let started = Instant::now();
        git(&["status"]);
        theirs.push(ms(started.elapsed()));
    }
    assert!(fs::read_dir(top.join("undo/objects")).unwrap().count() > FILES);
    let (ours, theirs) = (median(ours), median(theirs));
    Figure {
        measure: "Undo's record of an unchanged folder of 10,000 files, against `git status` there",
        found: format!("{ours:.1} ms against {theirs:.1}: {:.2} times", ours / theirs),
        target: "At most 2 times".into(),
        met: ours <= 2.0 * theirs,
    }
}
