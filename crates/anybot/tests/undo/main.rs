//! Undo, through the real program, engine and sandbox.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod crashes;
mod host;
mod own;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::{Latch, Reply};
use anybot_testkit::{App, Install, User, assert_says, eventually, put};
use serde_json::json;

/// Moves, edits and removes the 2,000 files of [`fill`], and adds one.
const REARRANGE: &str = "mkdir sorted && mv d[0-6] sorted/ && for f in d[7-9]/* d1[0-3]/*; do echo edited >> $f; done \
    && rm -r d1[4-9] && echo new > 'new 檔案'";

/// Each path's type and mode, bytes, and for a file its time.
type Picture = BTreeMap<PathBuf, (u32, Vec<u8>, (i64, i64))>;

async fn start() -> App {
    App::start(env!("CARGO_BIN_EXE_anybot")).await
}

fn fill(folder: &Path) {
    for number in 0..2_000 {
        put(folder.join(format!("d{}/{number}", number % 20)), format!("file {number}\n"));
    }
}

fn picture(top: &Path) -> Picture {
    let (mut picture, mut folders) = (Picture::new(), vec![top.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let found = path.symlink_metadata().unwrap();
            let (bytes, time) = if found.is_file() {
                (fs::read(&path).unwrap(), (found.mtime(), found.mtime_nsec()))
            } else {
                (fs::read_link(&path).unwrap_or_default().into_os_string().into_vec(), (0, 0))
            };
            picture.insert(path.strip_prefix(top).unwrap().to_owned(), (found.mode(), bytes, time));
            folders.extend(found.is_dir().then_some(path));
        }
    }
    picture
}

#[track_caller]
fn assert_looks_like(folder: &Path, wanted: &Picture) {
    let found = picture(folder);
    let differing = found.keys().chain(wanted.keys()).find(|it| found.get(*it) != wanted.get(*it));
    assert_eq!(differing, None);
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

async fn shell(app: &mut App, command: &str) {
    let result = app.tool("shell", json!({"command": command, "wait_seconds": 100})).await;
    assert!(result.ends_with("[Exit status 0]"), "{result}");
}

async fn latest(app: &mut App) -> (Item, Changes) {
    let item = app.call(FindChanges { bot: app.bot.id, turn: None }).await;
    let Body::Changes(changes) = item.body.clone() else { panic!("{item:?}") };
    (item, changes)
}

/// The latest changes, such as `+new ~edited -gone`, with `folder` left off.
async fn listed(app: &mut App, folder: &Path) -> String {
    let files = latest(app).await.1.files.into_iter().map(|file| {
        let path = Path::new(&file.path);
        let sign = match file.kind {
            ChangeKind::Added => '+',
            ChangeKind::Changed => '~',
            ChangeKind::Removed => '-',
        };
        format!("{sign}{}", path.strip_prefix(folder).unwrap_or(path).display())
    });
    files.collect::<Vec<_>>().join(" ")
}

async fn undo(app: &mut App, redo: bool) -> Restored {
    let item = latest(app).await.0.id;
    app.call(Undo { bot: app.bot.id, item, redo }).await
}

/// After [`REARRANGE`] ran in a folder that looked like `before`. Undo calls that folder `shown`.
async fn check_undo_of_rearranging(
    app: &mut App,
    folder: &Path,
    shown: &Path,
    mut before: Picture,
) {
    let (item, changes) = latest(app).await;
    // The counts include folders.
    assert_eq!((changes.added, changes.changed, changes.removed), (709, 700, 1_313));
    let (bot, item, mut files) = (app.bot.id, item.id, Vec::new());
    while files.len() < 2_722 {
        files.extend(app.call(ListChanges { bot, item, from: files.len() as u64 }).await);
    }
    let edited = shown.join("d7/7").to_str().unwrap().to_owned();
    let index = files.iter().find(|file| file.path == edited).unwrap().index;
    assert_says(&app.call(ShowChange { bot, item, index }).await.unwrap(), " file 7\n+edited\n");

    put(folder.join("d7/7"), "the person's own edit");
    let after = picture(folder);
    before.insert("d7/7".into(), after[Path::new("d7/7")].clone());
    let restored = undo(app, false).await;
    assert_eq!(restored, Restored { files: 2_721, left_alone: 1, left_alone_paths: vec![edited] });
    assert_looks_like(folder, &before);
    undo(app, true).await;
    assert_looks_like(folder, &after);
}

/// Takes no room on the disk.
fn put_huge(path: impl AsRef<Path>) {
    fs::File::create(path).unwrap().set_len(3 << 30).unwrap();
}
